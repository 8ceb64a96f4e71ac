"""The limits that Linux's control groups, of either version, put on this process."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from .layout import ceil_divide

PROCESS = Path("/proc/self")

# A line of mountinfo: the group at the mount's top, its folder, and its type and options.
_MOUNT = re.compile(r"(?m)^\S+ \S+ \S+ (\S+) (\S+) .* - (cgroup2?) \S+ (\S+)$")


def cpu_quotas() -> Iterator[int]:
    """Each CPU quota of this process, rounded up to whole cores."""
    files = ["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]
    return (ceil_divide(quota, period) for quota, period in _limits("cpu", *files))


def memory_limits() -> Iterator[int]:
    """Each memory limit of this process, in bytes."""
    files = ["memory.max"], ["memory.limit_in_bytes"]
    return (limit for (limit,) in _limits("memory", *files))


def _limits(controller: str, in_v2: list[str], in_v1: list[str]) -> Iterator[list[int]]:
    """The numbers in these files, for each group that sets them. "max" or -1 sets none."""
    for folder, is_v2 in _groups(controller):
        with suppress(OSError):
            names = in_v2 if is_v2 else in_v1
            words = " ".join((folder / name).read_text() for name in names).split()
            if words and words[0].isdecimal():
                yield [*map(int, words)]


def _groups(controller: str) -> Iterator[tuple[Path, bool]]:
    """The folders of this process's group and of those above it, and whether each is v2's."""
    try:
        memberships = (PROCESS / "cgroup").read_text(errors="surrogateescape")
        mounts = (PROCESS / "mountinfo").read_text(errors="surrogateescape")
    except OSError:
        return
    # In version 2, a line names no controller.
    groups = {
        name: Path(path)
        for names, path in re.findall(r"(?m)^\d+:(.*?):(.*)$", memberships)
        for name in names.split(",")
    }
    for top, folder, kind, options in _MOUNT.findall(mounts):
        if (is_v2 := kind == "cgroup2") or controller in options.split(","):
            group = groups.get("" if is_v2 else controller, Path("/"))
            # A container may see only its own group, at the top of the mount.
            below = group.relative_to(top) if group.is_relative_to(top) else Path()
            yield from ((folder / level, is_v2) for level in (below, *below.parents))

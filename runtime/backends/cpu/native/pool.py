"""The text of the row walk and the thread pool, which kernel packages carry too."""

from collections.abc import Iterable
from pathlib import Path
from string import Template

from ....core.threads import MAX_THREADS
from ..record import ALL_PHASES, RUN_IN_PLACE, SCRATCH_BYTES, Header, position
from ..target import Target

# A thread looks at every share of a job before it leaves.
MAX_SHARES = 16
# Some tens of microseconds: longer than the gap between two launches in a loop.
SPIN_LIMIT = 2000
# About a millisecond more, for which it gives way. Waking takes about half that.
WAKE_LIMIT = SPIN_LIMIT + 2000


def with_pool(files: Iterable[Path], target: Target, **values: object) -> str:
    """The files define `scratch`, `listen`, `is_guest`, `run_as_guest` and `forget_guests`,
    and include posix.ll or windows.ll.
    """
    is_x86 = "x86" in target.features
    names = "walk", "threads", "modes", "x86_64" if is_x86 else "aarch64"
    own = (Path(__file__).with_name(f"{name}.ll") for name in names)
    return Template("".join(each.read_text() for each in (*own, *files))).substitute(
        values,
        **{f"{field}_position": position(field) for field in Header._fields},
        header_words=len(Header._fields),
        scratch_bytes=SCRATCH_BYTES,
        all_phases=ALL_PHASES,
        run_in_place=RUN_IN_PLACE,
        max_threads=MAX_THREADS,
        max_shares=MAX_SHARES,
        wake_limit=WAKE_LIMIT,
        spin_limit=SPIN_LIMIT,
        # Stores that bypass the caches are ordered by nothing else.
        fence="call void @llvm.x86.sse.sfence()" if is_x86 else "",
        relax=(
            "call void @llvm.x86.sse2.pause()"
            if is_x86
            else "call void @llvm.aarch64.isb(i32 15)"
        ),
    )

"""What NVIDIA's assembler makes of a kernel, for sm_90."""

import heapq
import re
import subprocess
import tempfile
from pathlib import Path

from lanefuse.cli.toolkit import find_ptxas

# Of one multiprocessor. A warp gets its registers in units.
REGISTERS, REGISTER_UNIT, MAX_WARPS, MAX_GROUPS = 65536, 256, 64, 32


def instructions(source):
    """Each one's text, with labels between. Subroutines, which are for rare cases, are left out."""
    (disassembler,) = Path(find_ptxas()).parents[2].glob("*/bin/nvdisasm")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "k.ptx").write_text(source)
        subprocess.run(
            [find_ptxas(), "-arch=sm_90", "k.ptx", "-o", "k.cubin"],
            cwd=folder,
            check=True,
        )
        listing = subprocess.check_output(
            [disassembler, "-c", "k.cubin"],
            cwd=folder,
            text=True,
            stderr=subprocess.DEVNULL,
        )
    found = re.findall(
        r"/\*\w{4,}\*/\s+(.*?) ?;|^(\.L_x_\d+:|\$\S+:)", listing, re.MULTILINE
    )
    lines = [text or label for text, label in found]
    end = next((at for at, it in enumerate(lines) if it.startswith("$")), len(lines))
    last = max(
        at
        for at, it in enumerate(lines[:end])
        if it == "EXIT" or it.startswith("BRA") and "`(" + lines[at - 1][:-1] not in it
    )
    return lines[: last + 1]


def count(lines):
    return sum(not each.endswith(":") for each in lines)


def before(lines, wanted):
    """The fewest that run before one that matches."""
    waiting, seen = [(0, 0)], set()
    while True:
        cost, at = heapq.heappop(waiting)
        if at in seen or at == len(lines):
            continue
        seen.add(at)
        if re.search(wanted, line := lines[at]):
            return cost
        cost += count([line])
        if jump := re.search(r"BRA.*`\((.*)\)", line):
            heapq.heappush(waiting, (cost, lines.index(f"{jump[1]}:")))
        if not re.fullmatch(r"EXIT|BRA `.*", line):
            heapq.heappush(waiting, (cost, at + 1))


def occupancy(registers, threads):
    """The share of a multiprocessor's warps that groups of this size can fill."""
    warps, each = -(-threads // 32), -(-32 * registers // REGISTER_UNIT) * REGISTER_UNIT
    # Each of its four quarters has registers of its own.
    room = min(REGISTERS // 4 // each * 4, MAX_WARPS)
    return min(room // warps, MAX_GROUPS) * warps / MAX_WARPS

"""NVIDIA's own assembler, which needs no GPU."""

import re
import subprocess
import tempfile
from pathlib import Path

from lanefuse.cli.toolkit import find_ptxas
from lanefuse.runtime.backends.cuda.occupancy import Usage
from lanefuse.runtime.backends.simt.code import ENTRY


def assemble(sources):
    """What each kernel uses. They share a header, and are assembled as one module."""
    parts = [source.partition(f".visible .entry {ENTRY}") for source in sources]
    header = parts[0][0]
    entries = [f".visible .entry k{n}{body}" for n, (_, _, body) in enumerate(parts)]
    target = re.search(r"\.target (\w+)", header)[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernels.ptx").write_text("\n".join([header, *entries]))
        done = subprocess.run(
            [
                find_ptxas(),
                "-v",
                "--warning-as-error",
                f"-arch={target}",
                "kernels.ptx",
            ],
            cwd=folder,
            capture_output=True,
            text=True,
        )
    assert done.returncode == 0, done.stderr[:2000]
    report = r"properties for k(\d+)\s+(\d+) bytes stack frame.*?Used (\d+) registers"
    usages = {
        int(number): Usage(int(registers), int(stack))
        for number, stack, registers in re.findall(report, done.stderr, re.DOTALL)
    }
    return [usages[number] for number in range(len(sources))]

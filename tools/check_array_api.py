"""Runs the array API standard's own tests on lanefuse, from a checkout of them.

This file is also a pytest plugin for that run. docs/array_api.md explains the differences.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import hypothesis

from lanefuse.runtime.core import promotion
from lanefuse.runtime.core.dtypes import DType

HERE = Path(__file__).resolve()
CLONE = "git clone --recursive https://github.com/data-apis/array-api-tests"


def pytest_configure() -> None:
    """Drops just the examples in which being 0-d costs an array its say in promotion."""
    promote = promotion.promote

    def checked(operands: Iterable[tuple[DType, int]]) -> DType:
        given = list(operands)
        if promote(given) is not promote((it, min(rank, 1)) for it, rank in given):
            hypothesis.reject()
        return promote(given)

    promotion.promote = checked


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("suite", type=Path, help=f"the folder that `{CLONE}` makes")
    options, for_pytest = parser.parse_known_args()
    if not (options.suite / "array-api/src").is_dir():
        parser.error(f"{options.suite} is not a folder that `{CLONE}` made")
    command = [
        *(sys.executable, "-m", "pytest", "-q", "-nauto", f"-p{HERE.stem}"),
        *("array_api_tests", "-k", "not (linalg- or fft-)"),
        *(
            "--disable-extension",
            "linalg",
            "fft",
            "--derandomize",
            "--disable-deadline",
        ),
        *("--xfails-file", str(HERE.with_name("array_api_differences.txt"))),
        *("-oxfail_strict=true", *for_pytest),
    ]
    settings = {"ARRAY_API_TESTS_MODULE": "lanefuse", "PYTHONPATH": str(HERE.parent)}
    return subprocess.call(command, cwd=options.suite, env=os.environ | settings)


if __name__ == "__main__":
    sys.exit(main())

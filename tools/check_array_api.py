"""Runs the array API standard's own tests on lanefuse, from a checkout of them.

docs/array_api.md explains the differences.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve()
CLONE = "git clone --recursive https://github.com/data-apis/array-api-tests"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("suite", type=Path, help=f"the folder that `{CLONE}` makes")
    options, for_pytest = parser.parse_known_args()
    if not (options.suite / "array-api/src").is_dir():
        parser.error(f"{options.suite} is not a folder that `{CLONE}` made")
    command = [
        *(sys.executable, "-m", "pytest", "-q", "-nauto"),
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
    settings = {"ARRAY_API_TESTS_MODULE": "lanefuse"}
    return subprocess.call(command, cwd=options.suite, env=os.environ | settings)


if __name__ == "__main__":
    sys.exit(main())

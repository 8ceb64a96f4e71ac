import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def lanefuse(*arguments):
    subprocess.run([sys.executable, "-m", "lanefuse", *arguments], cwd=ROOT, check=True)


def test_the_specs_have_no_mistakes():
    lanefuse("lint")


@pytest.mark.parametrize("spec", sorted(ROOT.glob("specs/**/*.y*ml")), ids=lambda x: x.stem)
def test_the_op_agrees_with_its_eager_form(spec):
    lanefuse("check", spec)


def test_the_package_is_up_to_date():
    lanefuse("generate", "specs", "--out=${package}", "--reference=OPS.md", "--check")

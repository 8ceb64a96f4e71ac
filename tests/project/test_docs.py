"""The Python in the README and the docs runs as written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from ..support.packages import tools
from ..support.processes import run_python

ROOT = Path(__file__).parents[2]
GUIDES = "tutorial.md", "porting.md", "products.md", "attention.md"
PAGES = {
    page.name: blocks
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))
    if page.name not in (*GUIDES, "c.md")
    and (blocks := re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL))
}


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_run(page):
    assert run_python("".join([*PAGES[page], "print('finished')"])).endswith("finished")


@pytest.mark.thorough
@pytest.mark.parametrize("name", [*GUIDES, "c.md"])
def test_a_guide_runs_from_top_to_bottom(tmp_path, monkeypatch, name):
    if name in ("c.md", "products.md"):
        tools.find("cc"), tools.find("pkg-config")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    # So that pip builds with this environment's hatchling. It reads the value inverted.
    monkeypatch.setenv("PIP_NO_BUILD_ISOLATION", "0")
    page = (ROOT / "docs" / name).read_text()
    blocks = re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL)
    assert len({kind for kind, _ in blocks}) >= 3
    Path("specs").mkdir()
    for kind, text in blocks:
        if kind in ("yaml", "c"):
            Path(text.split()[1]).write_text(text)
        else:
            shell = ("sh", "-ec") if kind == "sh" else (sys.executable, "-c")
            done = subprocess.run([*shell, text], capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr
            for folder in re.findall(r"^cd (\S+)$", text, re.MULTILINE):
                monkeypatch.chdir(folder)


def test_the_worked_expression_is_what_show_prints():
    line = sys.executable, "-m", "lanefuse", "show", "silu(x + y) * x", "--stage=all"
    shown = subprocess.run(line, capture_output=True, text=True).stdout
    page = (ROOT / "docs/internals.md").read_text()
    blocks = re.findall(r"```text\n(.*?)```", page, re.DOTALL)
    assert len(blocks) == 4 and all(block in shown for block in blocks)


def test_the_whole_specs_in_the_reference_lint(tmp_path):
    page = "".join((ROOT / "docs" / it).read_text() for it in ("specs.md", "blocks.md"))
    specs = re.findall(r"```yaml\n((?:#.*?\n)?(?:op|block): .*?)```", page, re.DOTALL)
    for text in specs:
        title = re.search(r"(?:op|block):\s+(\w+)|$", text)[1] or "blocks"
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", title).lower()
        (tmp_path / f"{name}.yaml").write_text(text)
    line = sys.executable, "-m", "lanefuse", "lint", tmp_path
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.stdout + done.stderr == "12 specs, no problems\n"

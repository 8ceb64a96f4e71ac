import importlib
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

from lanefuse.cli import main


class Project:
    """A user's folder, which is also the current one."""

    def add(self, name, text="expr: x", eager="x", doc="Mine."):
        path = Path(name if "." in name else f"specs/{name}.yaml")
        path.parent.mkdir(parents=True, exist_ok=True)
        kind = path.stem.title().replace("_", "")
        head = f"op: {kind}\ndoc: {doc}\ninputs: [x]\neager: {eager}\n"
        path.write_text(head + dedent(text).lstrip("\n"), encoding="utf-8")

    def run(self, line):
        result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
        return result.exit_code, result.output

    def package(self, name="my_ops", specs="specs"):
        status, output = self.run(f"generate {specs} --out {name}")
        assert status == 0, output
        importlib.invalidate_caches()
        return importlib.import_module(name)


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    before = {*sys.modules}
    yield Project()
    for name in sys.modules.keys() - before:
        if name.partition(".")[0].endswith("_ops"):
            del sys.modules[name]

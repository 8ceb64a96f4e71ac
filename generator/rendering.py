"""Renders a catalog into the files of a package, in memory."""

import functools
from pathlib import Path
from typing import get_args

import black
from black.mode import TargetVersion
from mako.template import Template

from . import functions, views
from .catalog import INPUT_KIND, Catalog
from .packaging import PACKAGE_FORMAT
from .schema import Language

HEADER = "# Generated from the op specs by `make generate`. Do not edit.\n"

_TEMPLATES = Path(__file__).parent / "templates"
_MODULES = ("kinds", "eager", "ops", "functions")
# Other packages import these from the built-in one.
_SHARED_MODULES = ("__init__", "model", "tables", "link", "packages", "operators")


def render_library(catalog: Catalog) -> dict[Path, str]:
    files = _render_modules(catalog, [*_SHARED_MODULES, *_MODULES, "blocks"])
    return {path: HEADER + text for path, text in files.items()}


def render_package(catalog: Catalog) -> dict[Path, str]:
    modules = ["package", *_MODULES, *["blocks"] * bool(catalog.blocks)]
    files = _render_modules(catalog, modules)
    files[Path("__init__.py")] = files.pop(Path("package.py"))
    return files | {Path("py.typed"): ""}


@functools.cache
def template(name: str) -> Template:
    text = (_TEMPLATES / f"{name}.mako").read_text("utf-8")
    return Template(text, strict_undefined=True)


def _render_modules(catalog: Catalog, modules: list[str]) -> dict[Path, str]:
    context = {
        "catalog": catalog,
        "is_library": catalog.library is None,
        "ops": catalog.ops,
        "functions": list(functions.functions(catalog)),
        "input_kind": INPUT_KIND,
        "format_version": PACKAGE_FORMAT,
        "blocks": list(catalog.blocks.values()),
        "parts": (*_MODULES, "blocks", *get_args(Language)),
        "result_tuples": functions.result_tuples(catalog),
        "views": views,
    }
    files = {Path(f"{module}.py"): _render(module, context) for module in modules}
    definitions = [op.definition for op in catalog.ops]
    for language in get_args(Language):
        owners = (owner for owner in definitions if language in owner.snippets)
        table = {owner.name: owner.snippets[language] for owner in owners}
        context |= {"language": language, "table": table}
        files[Path(language, "__init__.py")] = _render("lanes", context)
    return files


def _render(name: str, context: dict[str, object]) -> str:
    mode = black.Mode(target_versions={TargetVersion.PY311})
    # format_str would format it all again, only to find that nothing changes.
    return black._format_str_once(template(f"{name}.py").render(**context), mode=mode)

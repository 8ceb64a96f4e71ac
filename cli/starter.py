"""The spec that `lanefuse new` writes, and the project that `lanefuse init` writes."""

import importlib.metadata
import os
import re
import sys
from pathlib import Path

import click

from lanefuse.generator.catalog import INPUT_KIND, RESERVED_NAMES
from lanefuse.generator.editor_schema import json_schema
from lanefuse.generator.rendering import template
from lanefuse.generator.schema import FORMAT_VERSION
from lanefuse.generator.sources import SUFFIXES
from lanefuse.generator.value_types import is_name

from .packages import generate

SCHEMA, FIRST_OP, REFERENCE = "spec.schema.json", "swish", "OPS.md"
# A project's files, with their templates.
_FILES = {
    "pyproject.toml": "pyproject.toml",
    "tests/test_specs.py": "test_specs.py",
    ".github/workflows/ci.yml": "ci.yml",
    "README.md": "README.md",
    ".gitignore": "gitignore",
}
# A new repository often has these, and the project works with its own.
_OPTIONAL = "README.md", ".gitignore"
# A package of such a name would hide another, or share its folder.
_TAKEN = (
    "lanefuse",
    "numpy",
    "torch",
    "specs",
    "tests",
    "dist",
    *sys.stdlib_module_names,
)


def write_project(folder: Path) -> tuple[str, list[str]]:
    """Gives the package's name, and the files that were there already and are kept."""
    package = re.sub(r"[-. ]+", "_", folder.resolve().name.lower())
    if not is_name(package) or package in _TAKEN:
        problem = "is taken" if package in _TAKEN else "is no Python name"
        message = f"the package is named after the folder, and '{package}' {problem}; use one like my_ops"
        raise click.BadParameter(message, param_hint="FOLDER")
    names = *_FILES, SCHEMA, REFERENCE, f"specs/{FIRST_OP}.yaml", package
    found = [name for name in names if os.path.lexists(folder / name)]
    if in_the_way := [name for name in found if name not in _OPTIONAL]:
        message = (
            f"{folder} has {', '.join(in_the_way)} already, so nothing was written"
        )
        raise click.ClickException(message)
    values = {"package": package, "op": FIRST_OP}
    values["version"] = importlib.metadata.version("lanefuse")
    texts = {x: template(f"project/{_FILES[x]}").render(**values) for x in _FILES}
    for name, text in (texts | {SCHEMA: json_schema()}).items():
        if name not in found:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
    write_starter(folder / "specs" / FIRST_OP)
    generate(folder / "specs", folder / package, folder / REFERENCE, writes=True)
    return package, found


def write_starter(name: Path) -> Path:
    path = name if name.suffix in SUFFIXES else name.parent / f"{name.name}.yaml"
    if not is_name(path.stem):
        message = f"'{path.stem}' cannot be a Python name here; use lower-case letters, digits and _"
        raise click.BadParameter(message, param_hint="NAME")
    if path.stem in RESERVED_NAMES:
        raise click.BadParameter(f"'{path.stem}' is reserved", param_hint="NAME")
    kind = "".join(word.capitalize() for word in path.stem.split("_"))
    if kind in (INPUT_KIND, "None", "True", "False", "Null"):
        kind += "Op"
    path.parent.mkdir(parents=True, exist_ok=True)
    values = {"name": path.stem, "kind": kind, "format_version": FORMAT_VERSION}
    nearby = (up + SCHEMA for up in ("", "../", "../../"))
    values["schema"] = next((x for x in nearby if (path.parent / x).is_file()), "")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(template("starter.yaml").render(**values))
    except FileExistsError:
        message = f"{path} exists already, and is left as it is"
        raise click.ClickException(message) from None
    return path

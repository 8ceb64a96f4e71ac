"""The spec that `lanefuse new` writes."""

from pathlib import Path

import click

from lanefuse.generator.catalog import INPUT_KIND, RESERVED_NAMES
from lanefuse.generator.rendering import template
from lanefuse.generator.schema import FORMAT_VERSION, is_name
from lanefuse.generator.sources import SUFFIXES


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
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(template("starter.yaml").render(**values))
    except FileExistsError:
        message = f"{path} exists already, and is left as it is"
        raise click.ClickException(message) from None
    return path

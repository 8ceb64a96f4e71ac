"""The subcommands: their arguments, their output and their exit statuses."""

import itertools
import os
import sys
from pathlib import Path
from typing import Any

import click

from lanefuse.generator.problems import SpecError
from lanefuse.runtime import backends
from lanefuse.runtime.backends.interface import DeviceError
from lanefuse.runtime.core.dtypes import ELEMENT_TYPES

_STAGES = "graph", "plan", "kernel", "lowered", "code"
_BACKENDS = click.Choice([*backends.FAMILIES.values(), *backends.FAMILIES])
_DTYPES = click.Choice([dtype.name for dtype in ELEMENT_TYPES])
_PATH = click.Path(path_type=Path)
_FOLDER = click.Path(file_okay=False, path_type=Path)
_SHOW_DEFAULTS = {"show_default": True}
_paths = click.argument("paths", nargs=-1, type=_PATH)


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except SpecError as error:
            click.echo(error, err=True)
            sys.exit(1)
        except BrokenPipeError:
            raise
        except (DeviceError, ImportError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lanefuse")
def main() -> None:
    """Write, check and generate fused ops."""


@main.command()
@click.argument("folder", type=_FOLDER)
def init(folder: Path) -> None:
    """Write a project with one op, whose package is named after FOLDER. It replaces nothing."""
    from .starter import write_project

    package, kept = write_project(folder)
    for name in kept:
        click.echo(f"kept your {name}")
    click.echo(
        f"wrote {folder}, with the package {package}; run `lanefuse check` in it"
    )


@main.command()
@click.argument("name", type=_PATH)
def new(name: Path) -> None:
    """Write a spec to start from, as NAME.yaml. NAME may include a folder."""
    from .starter import write_starter

    path = write_starter(name)
    click.echo(f"wrote {path}; edit it, then run `lanefuse check {path}`")


@main.command()
@_paths
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "github"]),
    default="text",
    help="github annotates a pull request.",
)
def lint(paths: tuple[Path, ...], style: str) -> None:
    """Report every mistake in the specs at PATHS, and compile their snippets.

    By default it reads the folder specs, or else the current one. It runs no spec's code.
    """
    from .linting import lint_paths

    count, problems, unseen = lint_paths(paths or [_default_path()])
    for problem in problems:
        text = problem.for_github() if style == "github" else problem
        click.echo(text, err=style == "text")
    for snippets, names in unseen.items():
        click.echo(f"no compiler saw these ops' {snippets}: {', '.join(names)}")
    click.echo(f"{_count(count, 'spec')}, {_count(len(problems), 'problem')}")
    sys.exit(1 if problems else 0)


@main.command()
@click.argument("specs", type=_PATH)
@click.option(
    "--out",
    required=True,
    metavar="PACKAGE_DIR",
    type=_FOLDER,
    help="The package's folder, which gives it its name.",
)
@click.option(
    "--reference",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also write a Markdown page that lists the ops.",
)
@click.option(
    "--check",
    is_flag=True,
    help="Write nothing, and fail if the package is out of date.",
)
def generate(specs: Path, out: Path, reference: Path | None, check: bool) -> None:
    """Turn SPECS, a file or a folder, into an importable package."""
    from . import packages

    found = packages.generate(specs, out, reference, writes=not check)
    for path, state in found.items():
        if check or state not in ("missing", "changed"):
            click.echo(f"{path}: {state}", err=True)
    if check and found:
        message = "the package is out of date; generate it without --check"
        raise click.ClickException(message)
    written = f"{out}: {_count(len(found), 'file')} written"
    click.echo(written if found else f"{out} is up to date")


@main.command()
@_paths
@click.option(
    "--device",
    "devices",
    multiple=True,
    help="By default every one, and an emulator in place of a missing GPU.",
)
@click.option(
    "--dtype",
    "dtypes",
    type=_DTYPES,
    multiple=True,
    help="By default the usual ones, and each that has a snippet of its own.",
)
@click.option(
    "--exhaustive", is_flag=True, help="Try all 2³² float32 inputs of each unary op."
)
@click.option("--plot", is_flag=True, help="Draw the error against the first input.")
def check(
    paths: tuple[Path, ...],
    devices: tuple[str, ...],
    dtypes: tuple[str, ...],
    exhaustive: bool,
    plot: bool,
) -> None:
    """Run each op against its oracle, and fail if it misses its stated accuracy.

    PATHS are spec files, folders of them, or built-in names. A block type is decoded,
    multiplied and encoded.
    """
    from .checking import check_specs
    from .comparing import Options
    from .packages import load_specs

    specs = load_specs(paths or [_default_path()])
    sys.exit(0 if check_specs(specs, devices, Options(dtypes, exhaustive, plot)) else 1)


@main.command()
@click.argument("subjects", metavar="OP...", nargs=-1, required=True)
@click.option("--device", "devices", multiple=True, help="By default, every real one.")
def bench(subjects: tuple[str, ...], devices: tuple[str, ...]) -> None:
    """Time an op forwards and backwards, beside its eager form and the device's limit.

    OP is a name, a spec or a folder of them. An example of its arguments may follow:

    \b
        lanefuse bench 'rms_norm(float32[4096, 1024], float32[1024])'
    """
    from lanefuse.generated.model import Op

    from . import benchmarking, examples
    from .packages import load_specs

    for _, what, example in map(examples.split_subject, subjects):
        for spec in load_specs([Path(what)]):
            if not isinstance(spec, Op):
                remedy = f"time 'linear(float32[1, 4096], {spec}[4096, 4096])'"
                raise click.ClickException(f"{spec} is a block type; {remedy}")
            try:
                for line in benchmarking.bench(spec, example, devices):
                    click.echo(line)
            except (IndexError, MemoryError, TypeError, ValueError) as error:
                raise click.ClickException(str(error)) from None
            click.echo()


@main.command(context_settings=_SHOW_DEFAULTS)
@click.argument("op")
@click.option("--backend", type=_BACKENDS, default="llvm")
@click.option("--dtype", type=_DTYPES, help="By default float32, if the op takes that.")
@click.option(
    "--stage",
    "stages",
    type=click.Choice([*_STAGES, "all"]),
    multiple=True,
    default=["code"],
    help="What to print. It may be repeated.",
)
def show(op: str, backend: str, dtype: str | None, stages: tuple[str, ...]) -> None:
    """Print the kernel of OP, or the stages that lead to it.

    OP is a built-in op's name, a spec file, PACKAGE.NAME, or an expression such as
    "silu(x) * y + 1". For a block type, it prints the product with a q8_0 vector.
    """
    from . import showing
    from .packages import load_specs

    if not os.path.exists(op) and (expression := showing.as_expression(op)):
        examples = [showing.of_expression(expression, dtype)]
    else:
        examples = [showing.of_spec(spec, dtype) for spec in load_specs([Path(op)])]
    language = backends.FAMILIES.get(backend, backend)
    stages = _STAGES if "all" in stages else stages
    for example in examples:
        click.echo("\n\n".join(showing.stage_texts(example, language, stages)))


@main.command(context_settings=_SHOW_DEFAULTS)
@click.argument("subjects", nargs=-1, required=True)
@click.option("--out", required=True, metavar="FOLDER", type=_FOLDER)
@click.option("--name", help="The package's name in C. By default, the folder's.")
@click.option(
    "--backend",
    "languages",
    type=_BACKENDS,
    multiple=True,
    default=["llvm"],
    help="It may be repeated.",
)
@click.option(
    "--target",
    help="The CPU library's system, such as aarch64-linux. By default, this one.",
)
@click.option(
    "--dtype",
    "dtypes",
    type=_DTYPES,
    multiple=True,
    help="For ops without an example. It may be repeated.",
)
@click.option(
    "--rank",
    "ranks",
    type=click.IntRange(0, 8),
    multiple=True,
    default=[2],
    help="The same, for the number of axes.",
)
@click.option(
    "--specs",
    type=click.Path(exists=True, path_type=Path),
    multiple=True,
    help="A spec, or a folder of them, for ops that a model needs.",
)
def export(
    subjects: tuple[str, ...],
    out: Path,
    name: str | None,
    languages: tuple[str, ...],
    target: str | None,
    dtypes: tuple[str, ...],
    ranks: tuple[int, ...],
    specs: tuple[Path, ...],
) -> None:
    """Write a kernel package: a library that C can call, with no Python.

    Each of SUBJECTS is an op's name, a spec or a folder of them, FILE.py:FUNCTION, or a
    model that torch.export saved. An example of its arguments may follow an op, and must
    follow a function:

    \b
        lanefuse export silu rms_norm --dtype bfloat16 --rank 2 --out ops
        lanefuse export 'model.py:block(float32[4, 64], float32[64], 1e-5)' --out model
        lanefuse export model.pt2 --out model
    """
    from lanefuse.runtime.frontends.export import packages

    from .exporting import functions_of
    from .packages import load_specs

    load_specs(specs)
    name = out.resolve().name if name is None else name
    chosen = [backends.FAMILIES.get(language, language) for language in languages]
    dtypes, ranks = (*dict.fromkeys(dtypes),), (*dict.fromkeys(ranks),)
    try:
        found = (functions_of(subject, name, dtypes, ranks) for subject in subjects)
        functions = [*itertools.chain(*found)]
        files = packages.export(out, name, functions, chosen, target)
    except (TypeError, ValueError) as error:
        lines = str(error), *getattr(error, "__notes__", ())
        raise click.ClickException("\n".join(lines)) from None
    names = ", ".join(function.name for function in functions)
    click.echo(f"{out}: {_count(len(files), 'file')}, with {names}")


@main.command()
def devices() -> None:
    """List each backend's devices, or why it has none and what to install."""
    from lanefuse.runtime.backends.devices import backend_for

    for family in backends.FAMILIES:
        try:
            for name in backends.load(family).device_names():
                click.echo(f"{name:<10}{backend_for(name).description}")
        except DeviceError as error:
            click.echo(f"{family:<10}unavailable: {error}")


@main.command()
@click.argument("action", type=click.Choice(["show", "clear"]), default="show")
@click.option("--clear", is_flag=True, help="The same as the action.")
def cache(action: str, clear: bool) -> None:
    """Show the disk cache of compiled kernels, or clear it."""
    from lanefuse.runtime.backends import disk_cache

    entries = list(disk_cache.entries())
    heading = f"{disk_cache.folder()}: {_count(len(entries), 'kernel')}"
    if clear or action == "clear":
        for path in entries:
            path.unlink(missing_ok=True)
        click.echo(f"{heading} removed")
        return
    used, limit = sum(path.stat().st_size for path in entries), disk_cache.limit_bytes()
    click.echo(f"{heading}, {used / 2**20:.1f} of {limit >> 20} MiB")


@main.command()
def schema() -> None:
    """Print the JSON Schema of a spec, for an editor's completion."""
    from lanefuse.generator.editor_schema import json_schema

    click.echo(json_schema(), nl=False)


def _default_path() -> Path:
    return Path("specs" if Path("specs").is_dir() else ".")


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"

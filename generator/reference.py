"""The op reference: a Markdown page, from the specs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .blocks import BlockDefinition
from .catalog import Catalog
from .formulas import LANGUAGES, Resolved
from .rendering import template
from .schema import Bound, Spec

_DEVICES = {"llvm": "CPU", "ptx": "CUDA", "glsl": "Vulkan", "msl": "Metal"}


class Entry(NamedTuple):
    signature: str
    meaning: str
    accuracy: str
    gradient: str
    backends: str


def render(catalog: Catalog) -> str:
    families = defaultdict(list)
    for op in sorted(catalog.ops, key=lambda op: op.definition.label):
        if not op.definition.spec.internal:
            families[_family(op.definition.document.path)].append(_entry(op))
    blocks = map(_block_entry, catalog.blocks.values())
    return str(template("reference.md").render(families=families, blocks=blocks))


def as_markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_<>\[\]|$&~])", r"\\\1", " ".join(text.split()))


def _family(path: Path) -> str:
    return path.parents[path.parent.name == "parts"].name


def _block_entry(block: BlockDefinition) -> tuple[str, ...]:
    spec = block.spec
    sizes = map(str, (spec.block.elements, spec.block.bytes))
    decoding, encodes = f"`{spec.decode}`", "yes" if spec.encode else "no"
    return f"`{block.name}`", as_markdown_text(spec.doc), *sizes, decoding, encodes


def _entry(op: Resolved) -> Entry:
    spec = op.definition.spec
    signature = f"`{op.definition.name}({', '.join(_parameters(op))})`"
    if spec.python.operator:
        signature += f", `{spec.python.operator}`".replace("|", r"\|")
    if not spec.has_function:
        signature += ", in specs only"
    devices = [_DEVICES[language] for language in _DEVICES if language in op.languages]
    backends = "all" if op.languages == LANGUAGES else ", ".join(devices) or "NumPy"
    meaning = spec.doc + " It takes complex numbers too." * ("complex" in spec.accepts)
    facts = _accuracy(spec), _gradient(spec), backends
    return Entry(signature, as_markdown_text(meaning), *facts)


def _gradient(spec: Spec) -> str:
    def code(text: str) -> str:
        return f"`{' '.join(text.split())}`".replace("|", r"\|")

    if "float" not in spec.types or spec.result in ("bool", "int64"):
        return ""
    if not spec.gradient:
        formula = next(iter(spec.expr.values()), None)
        return f"that of {code(formula)}" if formula else "none"
    parts = [code(f"{name}: {text}") for name, text in spec.gradient.items()]
    names = spec.lets_read_by(spec.gradient.values())
    lets = [code(f"{name} = {spec.let[name]}") for name in names]
    return "; ".join(parts) + f", where {', '.join(lets)}" * bool(lets)


def _parameters(op: Resolved) -> Iterator[str]:
    spec = op.definition.spec
    if spec.python.destination:
        yield spec.python.destination
    yield from (
        input.name if input.default is None else f"{input.name}=None"
        for input in spec.inputs
        if input.is_passed
    )
    defaults = {"axis": -1 if spec.python.axis == "last" else None, "keepdims": False}
    for name in op.axis_parameters:
        yield f"{name}={defaults.get(name)}"
    for name, scalar in spec.scalars.items():
        yield name if scalar.default is None else f"{name}={scalar.default:g}"
    for name, choices in spec.attrs.items():
        yield f'{name}="{choices[0]}"' if choices else name


def _accuracy(spec: Spec) -> str:
    if spec.accuracy is None:
        return "not stated"
    text, in_float64 = _bound(spec.accuracy), spec.accuracy.float64
    return f"{text}; float64: {_bound(in_float64)}" if in_float64 else text


def _bound(bound: Bound) -> str:
    parts = ((bound.ulp, "ULP"), (bound.rtol, "relative"), (bound.atol, "absolute"))
    return " or ".join(f"{size:g} {unit}" for size, unit in parts if size) or "exact"

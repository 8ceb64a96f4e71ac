"""The op reference: a Markdown page, from the specs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from .blocks import BlockDefinition
from .catalog import Catalog
from .formulas import LANGUAGES, Resolved
from .rendering import template
from .schema import Spec

_DEVICES = {"llvm": "CPU", "ptx": "CUDA", "glsl": "Vulkan", "msl": "Metal"}


def render(catalog: Catalog) -> str:
    families = defaultdict(list)
    for op in sorted(catalog.ops, key=lambda op: op.definition.label):
        if not op.spec.internal:
            families[_family(op.definition.document.path)].append(_entry(op))
    blocks = map(_block_entry, catalog.blocks.values())
    return str(
        template("reference.md").render(
            families=families, blocks=[*blocks], is_library=catalog.library is None
        )
    )


def as_markdown_text(text: str) -> str:
    return re.sub(r"([\\`*_<>\[\]|$&~])", r"\\\1", " ".join(text.split()))


def _family(path: Path) -> str:
    return path.parents[path.parent.name == "parts"].name


def _block_entry(block: BlockDefinition) -> tuple[str, ...]:
    spec = block.spec
    sizes = map(str, (spec.block.elements, spec.block.bytes))
    decoding, encodes = f"`{spec.decode}`", "yes" if spec.encode else "no"
    return f"`{block.name}`", as_markdown_text(spec.doc), *sizes, decoding, encodes


def _entry(op: Resolved) -> tuple[str, ...]:
    """The cells of an op's row in the table."""
    spec = op.spec
    signature = f"`{op.name}({', '.join(_parameters(op))})`"
    if spec.python.operator:
        signature += f", `{spec.python.operator}`".replace("|", r"\|")
    if not spec.has_function:
        signature += ", in specs only"
    devices = [_DEVICES[language] for language in _DEVICES if language in op.languages]
    backends = "all" if op.languages == LANGUAGES else ", ".join(devices) or "NumPy"
    backends = "the arrays' library" if spec.external and not spec.expr else backends
    meaning = spec.doc + " It takes complex numbers too." * ("complex" in spec.accepts)
    meaning = as_markdown_text(meaning)
    for name, part in (*spec.parameters.items(), *spec.results.items()):
        if part.doc:
            meaning += f"<br>`{name}`: {as_markdown_text(part.doc)}"
    return signature, meaning, _accuracy(spec), _gradient(spec), backends


def _gradient(spec: Spec) -> str:
    def code(text: str) -> str:
        return f"`{' '.join(text.split())}`".replace("|", r"\|")

    if "float" not in spec.types or spec.result in ("bool", "int64"):
        return ""
    if not spec.gradient:
        if spec.results and all(result.expr for result in spec.results.values()):
            return "derived"
        formula = next(iter(spec.expr.values()), None)
        return f"that of {code(formula)}" if formula else "none"
    parts = [code(f"{name}: {text}") for name, text in spec.gradient.items()]
    names = spec.lets_read_by(spec.gradient.values())
    lets = [code(f"{name} = {spec.let[name]}") for name in names]
    return "; ".join(parts) + f", where {', '.join(lets)}" * bool(lets)


def _parameters(op: Resolved) -> Iterator[str]:
    spec = op.spec
    if spec.python.destination:
        yield spec.python.destination
    for input in spec.inputs:
        if input.is_passed:
            yield input.name if input.default is None else f"{input.name}=None"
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
    bounds = filter(None, (spec.accuracy, spec.accuracy.float64))
    texts = (bound_text(bound.ulp, bound.rtol, bound.atol) for bound in bounds)
    return "; float64: ".join(texts)


def bound_text(ulp: float, rtol: float, atol: float) -> str:
    parts = (ulp, "ULP"), (rtol, "relative"), (atol, "absolute")
    return " or ".join(f"{size:g} {unit}" for size, unit in parts if size) or "exact"

"""From fused functions to the files of a kernel package."""

import array
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ... import backends
from ...backends.packaging import checks, checksums, contract
from ...backends.packaging.contract import Contents, Failure, Packager, Role
from ...core.dtypes import as_dtype
from ...tracing.fuse import Fused
from ...tracing.recorder import current
from . import folders, functions, names
from .constants import Constants, Pool
from .listing import Listing
from .plans import PlanWriter
from .signatures import Parameter, Signature, signature_of
from .traces import Exported
from .variants import PARAMETERS, StepWriter, copy_workload
from .weights import Weights

_UNKNOWN = "an unknown error code"
_MESSAGES = {
    0: "no error",
    Failure.NULL_POINTER: "a pointer is null",
    Failure.NOT_SERVED: "the function cannot take these sizes and numbers together",
    Failure.NO_MEMORY: "there is no memory for the function's buffers",
    Failure.BAD_INDEX: "an index is out of range",
    Failure.DRIVER_ERROR: "the GPU's driver refused a request, or the GPU cannot run these kernels",
    Failure.NO_WEIGHTS: "the weights are not loaded, or their file cannot be read",
    Failure.WRONG_WEIGHTS: "the file of weights is damaged, or is not this package's",
}


def export_fused(
    fused: Fused[object],
    example: tuple[object, ...],
    folder: str | os.PathLike[str],
    name: str | None,
    languages: Iterable[str],
    target: str | None,
) -> list[Path]:
    function = Exported.of(fused, example, name)
    return export(folder, function.name, [function], languages, target)


def export(
    folder: str | os.PathLike[str],
    name: str,
    exported: Sequence[Exported],
    languages: Iterable[str],
    target: str | None,
) -> list[Path]:
    """Writes a package, and gives its files."""
    if current.recorder is not None:
        raise RuntimeError("export: a function cannot be exported inside a trace")
    languages = [languages] if isinstance(languages, str) else [*languages]
    function_names = [function.name for function in exported]
    for chosen in name, *function_names:
        names.check_name(chosen)
    weights = _weights_of(exported)
    names.check_distinct(name, function_names, bool(weights))
    if not languages:
        raise ValueError("export: name at least one backend")
    files = {f"{name}.safetensors": weights.bytes} if weights else {}
    wanted = (backends.packager_for(language, target) for language in languages)
    packagers = {packager.suffix: packager for packager in wanted}
    with _progress() as show:
        for packager in packagers.values():
            signatures = []
            for function in exported:
                show(f"tracing {function.name}")
                signatures.append(signature_of(function, packager.dialect))
            contents = _contents(name, signatures, weights, packager, show)
            show(f"compiling the {packager.dialect.language} kernels of {name}")
            files |= packager.files(contents)
    files |= folders.build_files(name, [*packagers], bool(weights))
    return folders.write(Path(folder), name, files)


def _weights_of(exported: Sequence[Exported]) -> Weights | None:
    owners = [function for function in exported if function.weights]
    arrays = {
        f"{function.name}." * (len(owners) > 1) + name: array
        for function in owners
        for name, array in function.weights.items()
    }
    return Weights(arrays) if arrays else None


@contextmanager
def _progress() -> Iterator[Callable[[str], None]]:
    """Gives a function that shows what is under way, on one line, if stderr is a terminal."""
    width = 0

    def show(activity: str) -> None:
        nonlocal width
        if sys.stderr and sys.stderr.isatty():
            line = activity and f"export: {activity}"
            print(line.ljust(width), end="\r", file=sys.stderr, flush=True)
            width = len(line)

    try:
        yield show
    finally:
        show("")


def _contents(
    name: str,
    signatures: Sequence[Signature],
    weights: Weights | None,
    packager: Packager,
    show: Callable[[str], None],
) -> Contents:
    listing, constants, text = Listing(), Constants(weights), Pool()
    steps, parameters = StepWriter(listing, packager.isa_levels), list[Parameter]()
    data: dict[str, bytes] = {}

    def place_of(string: str) -> int:
        return text.place(string.encode(errors="backslashreplace") + b"\0")

    for signature in signatures:
        labels = [place_of(parameter.label) for parameter in signature.parameters]
        tables, plans = functions.tables(signature, labels), []
        data |= {f"{field}_{signature.name}": table for field, table in tables.items()}
        count = len(signature.specialisations)
        for number, made in enumerate(signature.specialisations, 1):
            show(f"writing plan {number} of {count} for {signature.name}")
            lines = PlanWriter(signature, made, steps).lines(constants)
            plans.append(listing.shared("specialisation", "call, variables", lines))
        functions.define(listing, signature, len(parameters), tables, plans)
        parameters += signature.parameters
    copying = _copying(parameters, steps)
    listing.define("copy_parts", f"{PARAMETERS}, nbytes, is_by_rows", copying)
    # An error code is an index into these.
    messages, failures = array.array("q"), range(1 << contract.FAILURE_BITS)
    for table in _MESSAGES, *map(_messages_about, parameters):
        messages.extend(place_of(table.get(code, _UNKNOWN)) for code in failures)
    unknown = place_of(_UNKNOWN)
    lookup = f"return text + (messages[code] if code >= 0 and code < {len(messages)} else {unknown})"
    listing.define("message", "code", [lookup])
    data |= {"text": bytes(text.bytes), "messages": messages.tobytes()}
    prototypes = [signature.prototype() for signature in signatures]
    source = listing.text()
    arrays = bytes(constants.pool.bytes), weights.file if weights else None
    return Contents(name, prototypes, source, [checks, checksums], data, *arrays)


def _copying(parameters: Sequence[Parameter], steps: StepWriter) -> Iterator[str]:
    """The body of `checks.copy_parts`, which stages tensors of any strides."""
    tensors = [parameter for parameter in parameters if parameter.role <= Role.RESULT]
    rank = 1
    for tensor in tensors:  # a complex number's parts make one more axis
        rank = max(rank, len(tensor.sizes) + (tensor.dtype.category == "complex"))
    for nbytes in sorted({tensor.element.real.block_bytes for tensor in tensors}):
        for is_by_rows in False, True:
            workload = copy_workload(as_dtype(f"uint{8 * nbytes}"), rank, is_by_rows)
            name, _ = steps.write(workload, [])
            yield f"if nbytes == {nbytes} and is_by_rows == {int(is_by_rows)}: {name}({PARAMETERS})"


def _messages_about(parameter: Parameter) -> dict[int, str]:
    label = names.printable(parameter.label)
    return {
        Failure.NULL_POINTER: f"{label}, its data or its shape is a null pointer",
        Failure.WRONG_DEVICE: f"{label} is on the wrong device",
        Failure.WRONG_DTYPE: f"{label} must have the dtype {parameter.element}",
        Failure.WRONG_RANK: f"{label} must have ndim {len(parameter.sizes)}",
        Failure.WRONG_SHAPE: f"{label} must have the shape {parameter.shape_text()}, and under 4 TiB",
        Failure.MISALIGNED: f"{label} must be aligned to {parameter.alignment} bytes",
        Failure.OVERLAP: f"{label} is written, and overlaps itself or another tensor",
    }

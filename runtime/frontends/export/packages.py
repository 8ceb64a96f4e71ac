"""From fused functions to the files of a kernel package."""

import array
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ... import backends
from ...backends.packaging import checks
from ...backends.packaging.contract import (
    FAILURE_BITS,
    Contents,
    Failure,
    Packager,
    Role,
)
from ...core.dtypes import as_dtype
from ...tracing.fuse import Fused
from ...tracing.recorder import current
from . import folders, names
from .constants import Constants
from .functions import FunctionWriter, passed_as
from .listing import Listing
from .signatures import Parameter, Signature, signature_of
from .traces import Exported
from .variants import PARAMETERS, StepWriter, copy_workload

_MESSAGES = {
    0: "no error",
    Failure.NULL_POINTER: "a pointer is null",
    Failure.NOT_SERVED: "the function cannot take these sizes and numbers together",
    Failure.NO_MEMORY: "there is no memory for the function's buffers",
    Failure.BAD_INDEX: "an index is out of range",
    Failure.DRIVER_ERROR: "the GPU's driver refused a request, or the GPU cannot run these kernels",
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
    functions: Sequence[Exported],
    languages: Iterable[str],
    target: str | None,
) -> list[Path]:
    """Gives the files that the package has."""
    if current.recorder is not None:
        raise RuntimeError("export: a function cannot be exported inside a trace")
    folder, languages = Path(folder), (
        [languages] if isinstance(languages, str) else [*languages]
    )
    for each in name, *(each.name for each in functions):
        names.check_name(each)
    names.check_distinct(name, [each.name for each in functions])
    if not languages:
        raise ValueError("export: name at least one backend")
    files: dict[str, bytes] = {}
    packagers = {
        each.suffix: each
        for each in (backends.packager_for(it, target) for it in languages)
    }
    for packager in packagers.values():
        signatures = [signature_of(each, packager.dialect) for each in functions]
        files |= packager.files(_contents(name, signatures, packager))
    return folders.write(folder, name, files | folders.build_files(name, [*packagers]))


def _contents(
    name: str, signatures: Sequence[Signature], packager: Packager
) -> Contents:
    listing, constants, text = Listing(), Constants(), _Text()
    steps, parameters = StepWriter(listing, packager.isa_levels), list[Parameter]()
    data: dict[str, bytes] = {}
    for each in signatures:
        labels = [text.place(parameter.label) for parameter in each.parameters]
        data |= FunctionWriter(each, listing, steps, constants).write(
            len(parameters), labels
        )
        parameters += each.parameters
    listing.define(
        "copy_parts", f"{PARAMETERS}, nbytes, is_by_rows", _copying(parameters, steps)
    )
    messages = [
        text.place(each)
        for parameter in (None, *parameters)
        for each in _messages(parameter)
    ]
    unknown = text.place("an unknown error code")
    lookup = f"return text + (messages[code] if code >= 0 and code < {len(messages)} else {unknown})"
    listing.define("message", "code", [lookup])
    data |= {
        "text": bytes(text.bytes),
        "messages": array.array("q", messages).tobytes(),
    }
    prototypes = [each.prototype() for each in signatures]
    return Contents(
        name, prototypes, listing.text(), [checks], data, bytes(constants.bytes)
    )


def _copying(parameters: Sequence[Parameter], steps: StepWriter) -> Iterator[str]:
    arrays = [each for each in parameters if each.role <= Role.RESULT]
    rank = max(1, *(len(it.sizes) + (it.dtype.category == "complex") for it in arrays))
    for nbytes in sorted({passed_as(each.dtype).real.block_bytes for each in arrays}):
        for is_by_rows in False, True:
            name, _ = steps.write(
                copy_workload(as_dtype(f"uint{8 * nbytes}"), rank, is_by_rows), []
            )
            yield f"if nbytes == {nbytes} and is_by_rows == {int(is_by_rows)}: {name}{PARAMETERS})"


def _messages(parameter: Parameter | None) -> Iterator[str]:
    """For each value of a code's low bits."""
    said: dict[int, str] = _MESSAGES
    if parameter:
        label = names.printable(parameter.label)
        said = {
            Failure.NULL_POINTER: f"{label}, its data or its shape is a null pointer",
            Failure.WRONG_DEVICE: f"{label} is on the wrong device",
            Failure.WRONG_DTYPE: f"{label} must have the dtype {passed_as(parameter.dtype)}",
            Failure.WRONG_RANK: f"{label} must have ndim {len(parameter.sizes)}",
            Failure.WRONG_SHAPE: f"{label} must have the shape {parameter.shape_text()}, and under 4 TiB",
            Failure.MISALIGNED: f"{label} must be aligned to {parameter.alignment} bytes",
            Failure.OVERLAP: f"{label} is written, and overlaps itself or another tensor",
        }
    return (
        said.get(each, "an unknown error code") for each in range(1 << FAILURE_BITS)
    )


class _Text:
    """C strings, end to end."""

    def __init__(self) -> None:
        self.bytes = bytearray()
        self._places: dict[str, int] = {}

    def place(self, text: str) -> int:
        if text not in self._places:
            self._places[text] = len(self.bytes)
            self.bytes += text.encode(errors="backslashreplace") + b"\0"
        return self._places[text]

"""Packs launches for a family of GPUs, and writes its package."""

import json
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import NamedTuple

from ....core.dtypes import float32
from ....ir.kernel import Action, Kernel, Launch
from ....planner.long_rows import Phases
from ...host_dsl.parser import parse
from ...packaging.contract import (
    ALIGNMENT,
    FORMAT,
    Contents,
    Expression,
    LaunchContext,
    Packed,
    Prototype,
    rendered,
)
from ...packaging.header import declarations, header
from ..backend import SimtEmitter
from ..record import MAX_WORDS, Positions, fixed_words, record_words
from ..tiling import tile
from .renderer import datum, render

_HERE = Path(__file__).parent
_OPTIONS = "lanefuse_gpu_options"


class Family(NamedTuple):
    name: str
    # Each kernel has an edition for each of these, of which `open` picks one. The first
    # can do least, and all share one geometry.
    emitters: Mapping[str, SimtEmitter]
    entry: str
    extension: str
    # The declaration of the parameter that says where launches go.
    queue: str
    # host.h declares `open` and `close`, and host.c has them and what package.c asks for.
    folder: Path
    compile: Callable[[str], bytes] = str.encode


class _Written(NamedTuple):
    number: int
    phases: Phases


class GpuPackager:
    def __init__(self, family: Family) -> None:
        self._family, self.suffix, self.isa_levels = family, f"_{family.name}", [self]
        first, *_ = family.emitters.values()
        self.dialect, self._machine = first.dialect, first.machine
        self._written: dict[Hashable, _Written] = {}
        # By its editions' texts, what the manifest says of a kernel.
        self._kernels: dict[tuple[str, ...], dict[str, object]] = {}

    def sharing_key(self, kernel: Kernel) -> Hashable:
        return None

    def chunk(self, kernel: Kernel) -> int:
        return self._machine.for_kernel(kernel).chunk

    def pack(
        self, launch: Launch, context: LaunchContext, is_long: bool | None
    ) -> Packed:
        """Returns the launch as package.c's `lf_launch` takes it."""
        kernel, count = launch.kernel, len(launch.offsets)
        is_long = self._machine.is_long(launch) if is_long is None else is_long
        number, phases = self._write(launch, is_long)
        tiling = tile(launch, self._machine)
        nbytes = phases.partial_bytes(launch.rows, tiling.parts)
        pairs = zip(kernel.scalars, context.arguments[count:], strict=True)
        scalars = (
            f"single({scalar})" if dtype is float32 else scalar
            for dtype, scalar in pairs
        )
        ramps = kernel.operands_of(Action.RAMP)
        origins = (
            offset if at in ramps else (context.arguments[at], offset)
            for at, offset in enumerate(launch.offsets)
        )
        # Only Metal reads this, and it has fewer operands.
        addresses = sum(1 << at for at in range(min(count + 1, 32)) if at not in ramps)
        partials = context.spare if is_long else 0
        record: list[Expression] = [
            *origins,
            partials,
            *scalars,
            0,
            *fixed_words(launch, tiling),
        ]
        return Packed(
            number,
            [
                *tiling[:2],
                phases.number,
                Positions(kernel).phase,
                addresses,
                len(record),
                *record,
            ],
            nbytes,
        )

    def _write(self, launch: Launch, is_long: bool) -> _Written:
        kernel = launch.kernel
        if (key := (kernel, is_long, record_words(launch))) not in self._written:
            editions = [
                emitter.write(launch, is_long)
                for emitter in self._family.emitters.values()
            ]
            texts, (_, phases) = tuple(text for text, _ in editions), editions[0]
            self._kernels.setdefault(
                texts,
                {
                    "ops": [
                        node.call.op.name
                        for node in kernel.nodes
                        if node.action is Action.CALL
                    ],
                    "operands": [operand.dtype.name for operand in kernel.operands],
                    "scalars": [scalar.name for scalar in kernel.scalars],
                    "record_words": record_words(launch),
                    "max_threads": self._machine.max_threads(kernel),
                    "phases": phases.number,
                },
            )
            self._written[key] = _Written([*self._kernels].index(texts), phases)
        return self._written[key]

    def files(self, contents: Contents) -> dict[str, bytes]:
        family, package = self._family, contents.name + self.suffix
        numbers = {
            text: at
            for at, text in enumerate(
                dict.fromkeys(text for texts in self._kernels for text in texts)
            )
        }
        codes = [*map(family.compile, numbers)]
        paths = [f"kernel_{at}.{family.extension}" for at in range(len(codes))]
        table = [[numbers[text] for text in texts] for texts in self._kernels]
        manifest = {
            "format": FORMAT,
            "package": contents.name,
            "backend": family.name,
            "entry": family.entry,
            "functions": [prototype.manifest for prototype in contents.prototypes],
            "kernels": [
                {
                    "files": {
                        name: paths[at]
                        for name, at in zip(family.emitters, row, strict=True)
                    },
                    **facts,
                }
                for row, facts in zip(table, self._kernels.values(), strict=True)
            ],
        }
        leading = [f"{package}_kernels *kernels", family.queue]
        own = "".join(
            rendered(path, package=package)
            for path in (family.folder / "host.h", _HERE / "check.h")
        )
        return {
            f"{package}.h": header(contents, self.suffix, own, leading, _OPTIONS),
            f"{package}.c": self._source(contents, leading, codes, table).encode(),
            f"{package}/manifest.json": f"{json.dumps(manifest, indent=1)}\n".encode(),
            **{
                f"{package}/{path}": code
                for path, code in zip(paths, codes, strict=True)
            },
        }

    def _source(
        self,
        contents: Contents,
        leading: list[str],
        codes: list[bytes],
        table: list[list[int]],
    ) -> str:
        family, package = self._family, contents.name + self.suffix
        prototypes, roots = contents.prototypes, ["message"]
        for prototype in prototypes:
            roots += f"run_{prototype.name}", f"describe_{prototype.name}"
        most_parameters = max(len(prototype.parameters) for prototype in prototypes)
        constants = bytes(ALIGNMENT) + contents.constants
        data = {
            **{f"code_{at}": code for at, code in enumerate(codes)},
            "constant_bytes": constants,
            **contents.data,
        }
        rows = (
            ", ".join(f"{{lf_code_{at}, {len(codes[at])}}}" for at in row)
            for row in table
        )
        return rendered(
            _HERE / "package.c",
            package=package,
            data="".join(datum(*entry) for entry in data.items()),
            kernel_count=len(table),
            max_words=MAX_WORDS,
            # The constants, the scratch memory and the flag come beside the parameters.
            max_tensors=3 + most_parameters,
            max_threads=max(self._machine.group, self._machine.max_accumulators),
            alignment=ALIGNMENT,
            constant_bytes=len(constants),
            editions=", ".join(
                f"LF_{level.upper()}" for level in (*family.emitters, "editions")
            ),
            entry=family.entry,
            sources=",\n".join(f"  {{{row}}}" for row in rows),
            backend=rendered(family.folder / "host.c", package=package),
            procedures=render(parse(roots, [], contents.source, contents.modules)),
            functions="\n".join(
                self._wrappers(prototype, leading) for prototype in prototypes
            ),
        )

    def _wrappers(self, prototype: Prototype, leading: list[str]) -> str:
        """Defines the C functions, with parameters' names that no header can have made macros of."""
        parameters = [
            (kind, f"a{at}") for at, (kind, _) in enumerate(prototype.parameters)
        ]
        return rendered(
            _HERE / "function.c",
            **declarations(
                prototype._replace(parameters=parameters),
                self.suffix,
                leading,
                _OPTIONS,
            ),
            name=prototype.name,
            function=prototype.name + self.suffix,
            leading=", ".join(
                declaration.rpartition("*")[2] for declaration in leading
            ),
            names=", ".join(name for _, name in parameters),
            pointers=", ".join(
                "&" * ("*" not in kind) + name for kind, name in parameters
            ),
        )

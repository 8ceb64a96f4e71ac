"""Packs launches for a family of GPUs, and writes its package."""

import json
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import NamedTuple

from ....core.dtypes import float32
from ....ir.kernel import Action, Kernel, Launch
from ....planner.long_rows import Phases
from ...host_dsl.parser import parse
from ...packaging import contract
from ...packaging.contract import Contents, LaunchContext, Packed, Prototype, rendered
from ...packaging.header import declarations, header
from ..backend import SimtEmitter
from ..record import MAX_WORDS, Positions, record_words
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


class GpuPackager:
    """A Packager that is its own one ISA level, since all editions launch alike."""

    def __init__(self, family: Family) -> None:
        self._family, self.suffix, self.isa_levels = family, f"_{family.name}", [self]
        first, *_ = family.emitters.values()
        self._first, self.dialect, self._machine = first, first.dialect, first.machine
        self._written: dict[Hashable, tuple[int, Phases]] = {}
        # The number of each distinct source.
        self._sources: dict[str, int] = {}
        # What the manifest says of each kernel, by the numbers of its editions' sources.
        self._kernels: dict[tuple[int, ...], dict[str, object]] = {}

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
        groups, threads, parts, words = self._first.grid(launch)
        nbytes = phases.partial_bytes(launch.rows, parts)
        given, ramps = context.arguments, kernel.operands_of(Action.RAMP)
        record: list[contract.Expression] = []
        for operand, offset in enumerate(launch.offsets):
            record.append(offset if operand in ramps else (given[operand], offset))
        record.append(context.spare if is_long else 0)
        for dtype, scalar in zip(kernel.scalars, given[count:], strict=True):
            record.append(f"single({scalar})" if dtype is float32 else scalar)
        record += [0, *words]  # the 0 is the phase
        # Only Metal reads this, and it has fewer operands.
        addresses = sum(1 << at for at in range(min(count + 1, 32)) if at not in ramps)
        dispatch = groups, threads, phases.number, Positions(kernel).phase
        return Packed(number, [*dispatch, addresses, len(record), *record], nbytes)

    def _write(self, launch: Launch, is_long: bool) -> tuple[int, Phases]:
        """Writes each edition of a launch's kernel, and returns its number and phases."""
        kernel, emitters = launch.kernel, self._family.emitters
        if (key := (kernel, is_long, record_words(launch))) in self._written:
            return self._written[key]
        sources = {}
        for edition, emitter in emitters.items():
            text, phases = emitter.write(launch, is_long)
            sources[edition] = self._sources.setdefault(text, len(self._sources))
        calls = (node.call for node in kernel.nodes if node.action is Action.CALL)
        facts: dict[str, object] = {
            "files": {edition: self._file(at) for edition, at in sources.items()},
            "ops": [call.op.name for call in calls],
            "operands": [operand.dtype.name for operand in kernel.operands],
            "scalars": [scalar.name for scalar in kernel.scalars],
            "record_words": record_words(launch),
            "max_threads": self._machine.max_threads(kernel),
            "phases": phases.number,
        }
        row = tuple(sources.values())
        self._kernels.setdefault(row, facts)
        self._written[key] = [*self._kernels].index(row), phases
        return self._written[key]

    def _file(self, source: int) -> str:
        return f"kernel_{source}.{self._family.extension}"

    def files(self, contents: Contents) -> dict[str, bytes]:
        family, package = self._family, contents.name + self.suffix
        codes = [*map(family.compile, self._sources)]
        manifest = {
            "format": contract.FORMAT,
            "package": contents.name,
            "backend": family.name,
            "entry": family.entry,
            "functions": [prototype.manifest for prototype in contents.prototypes],
            "kernels": [*self._kernels.values()],
        }
        leading = [f"{package}_kernels *kernels", family.queue]
        own_headers = [family.folder / "host.h", _HERE / "check.h"]
        own_headers += [_HERE / "weights.h"] * bool(contents.weights)
        names = {"package": package, "name": contents.name}
        own = "".join(rendered(path, **names) for path in own_headers)
        return {
            f"{package}.h": header(contents, self.suffix, own, leading, _OPTIONS),
            f"{package}.c": self._c_source(contents, leading, codes).encode(),
            f"{package}/manifest.json": f"{json.dumps(manifest, indent=1)}\n".encode(),
            **{f"{package}/{self._file(at)}": code for at, code in enumerate(codes)},
        }

    def _c_source(
        self, contents: Contents, leading: list[str], codes: list[bytes]
    ) -> str:
        family, package = self._family, contents.name + self.suffix
        prototypes, roots = contents.prototypes, ["message"]
        for prototype in prototypes:
            roots += f"run_{prototype.name}", f"describe_{prototype.name}"
        most_parameters = max(len(prototype.parameters) for prototype in prototypes)
        constants = bytes(contract.ALIGNMENT) + contents.constants
        constants += bytes(-len(constants) % contract.ALIGNMENT)
        data = {f"code_{at}": code for at, code in enumerate(codes)}
        data |= {"constant_bytes": constants, **contents.data}
        sources = [f"{{lf_code_{at}, {len(code)}}}" for at, code in enumerate(codes)]
        rows = (", ".join(sources[at] for at in row) for row in self._kernels)
        editions = (f"LF_{name.upper()}" for name in (*family.emitters, "editions"))
        wrappers = [self._wrappers(prototype, leading) for prototype in prototypes]
        if file := contents.weights:
            roots.append("checksum")
            names = {"package": package, "checksum": file.checksum}
            wrappers.append(rendered(_HERE / "weights.c", **names))
        return rendered(
            _HERE / "package.c",
            package=package,
            data="".join(datum(*entry) for entry in data.items()),
            kernel_count=len(self._kernels),
            max_words=MAX_WORDS,
            # The constants, the scratch memory and the flag come beside the parameters.
            max_tensors=3 + most_parameters,
            max_threads=max(self._machine.group, self._machine.max_accumulators),
            alignment=contract.ALIGNMENT,
            constant_bytes=len(constants),
            weight_bytes=file.nbytes if file else 0,
            editions=", ".join(editions),
            entry=family.entry,
            sources=",\n".join(f"  {{{row}}}" for row in rows),
            backend=rendered(family.folder / "host.c", package=package),
            procedures=render(parse(roots, [], contents.source, contents.modules)),
            functions="\n".join(wrappers),
        )

    def _wrappers(self, prototype: Prototype, leading: list[str]) -> str:
        """Defines the C functions, with parameters' names that no header can have made macros of."""
        kinds = [kind for kind, _ in prototype.parameters]
        parameters = [(kind, f"a{at}") for at, kind in enumerate(kinds)]
        renamed = prototype._replace(parameters=parameters)
        pointers = (name if "*" in kind else f"&{name}" for kind, name in parameters)
        return rendered(
            _HERE / "function.c",
            **declarations(renamed, self.suffix, leading, _OPTIONS),
            name=prototype.name,
            function=prototype.name + self.suffix,
            leading=", ".join(parameter.rpartition("*")[2] for parameter in leading),
            names=", ".join(name for _, name in parameters),
            pointers=", ".join(pointers),
        )

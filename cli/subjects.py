"""One op in one dtype on one device, as `lanefuse check` runs and judges it."""

import dataclasses
import functools
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

import lanefuse as lf
from lanefuse.generated import link
from lanefuse.generated.model import Accuracy, Domain, Op
from lanefuse.generated.tables import LaneTable
from lanefuse.runtime.backends.devices import backend_for
from lanefuse.runtime.core.dtypes import DType, float64, from_numpy
from lanefuse.runtime.core.host import HostArray, convert
from lanefuse.runtime.core.promotion import operand_dtype
from lanefuse.runtime.ir.formulas import NO_SNIPPETS
from lanefuse.runtime.tracing.named_axes.sizes import axes_of

from . import accuracy
from .findings import Findings, NotRun, judge

# With no accuracy stated: the error allowed, and the share of results that may lie across a step.
ROUGHLY, NEAR_STEPS = 1e-3, 0.01
_WIDER = {
    **dict.fromkeys(["float16", "bfloat16", "float8_e4m3fn", "float8_e5m2"], "float64"),
    "float32": "float64",
    "float64": "longdouble",
    "complex64": "complex128",
    "complex128": "clongdouble",
}


class Subject(NamedTuple):
    op: Op
    attrs: tuple[Any, ...]
    dtype: DType
    device: str

    @classmethod
    def of(cls, op: Op, attrs: tuple[Any, ...], dtype: DType, device: str) -> "Subject":
        """The subject whose op returns its results, writes none, and has this dtype's domains."""
        domains = op.complex.domains if dtype.category == "complex" else {}
        parameters = tuple(
            role._replace(domain=domains.get(role.name, role.domain))
            for role in op.parameters
            if not role.is_address
        )
        results = tuple(result._replace(into=None, at=None) for result in op.results)
        if (parameters, results) != (op.parameters, op.results):
            op = dataclasses.replace(op, parameters=parameters, results=results)
        return cls(op, attrs, dtype, device)

    def __str__(self) -> str:
        attrs = f"({', '.join(self.attrs)})" if self.attrs else ""
        return f"{self.op.name}{attrs} on {self.device}, {self.dtype}"

    @property
    def named(self) -> Op:
        """The op to draw operands for. An external one's signature stands for its axes."""
        op = self.op
        return dataclasses.replace(op, axes=axes_of(op)) if op.external else op

    def apply(self, *operands: Any) -> Any:
        return link.apply(self.op, operands, self.attrs, None)

    def changed(self, **fields: Any) -> "Subject":
        """The subject with these fields of its op replaced."""
        return self._replace(op=dataclasses.replace(self.op, **fields))

    def pullback(self, operands: Sequence[Any], places: Sequence[int]) -> Any:
        """The function from its results' gradients to those of the operands at these places."""

        def function(*varied: Any) -> Any:
            changed = dict(zip(places, varied, strict=True))
            return self.apply(*(changed.get(at, x) for at, x in enumerate(operands)))

        return lf.vjp(function, *(operands[at] for at in places))[1]

    def on_device(self, operands: list[Any]) -> list[Any]:
        move = functools.partial(lf.asarray, device=self.device)
        return [move(x) if isinstance(x, np.ndarray) else x for x in operands]

    def results(self, operands: list[Any]) -> list[HostArray]:
        made = self.apply(*self.on_device(operands))
        return [value.numpy() for _, value in self.op.paired(made)]

    def takes(self, operands: list[Any]) -> bool:
        """With an empty axis, there may be no result to compare: a maximum has none."""
        if all(map(np.size, operands)):
            return True
        try:
            self.oracle(operands)
            self.results(operands)
        except (IndexError, ValueError):
            return False
        return True

    def oracle(self, operands: list[Any], widens: bool = True) -> list[HostArray]:
        """Each result of `eager`, by default in a type wider than the operands'."""
        op, arguments, shapes = self.op, [], []
        pairs = list(zip(op.parameters, operands, strict=True))
        for role, value in pairs:
            if role.split:
                shapes.append((*value.shape[:-1], value.shape[-1] // role.split.pieces))
            elif not (role.per_row or op.axes or op.external):
                shapes.append(np.shape(value))
        shape = np.broadcast_shapes(*shapes)
        for role, value in pairs:
            if role.is_position:
                value = np.arange(math.prod(shape)).reshape(shape)
            dtype = self.dtype.lane if role.is_scalar else self.dtype
            value = accuracy.cast(value, operand_dtype(role, dtype))
            wider = _WIDER.get(value.dtype.name, value.dtype)
            value = value.astype(wider) if widens else value
            is_size = op.axes and role.is_scalar and role.is_integer
            arguments.append(int(value) if is_size else value)
        eager = self.dtype.category == "complex" and op.complex.eager or op.eager
        try:
            with np.errstate(all="ignore"):
                made = eager(*arguments, *self.attrs)
        except TypeError:
            if not (widens and self.dtype.real is float64):
                raise
            raise NotRun("its eager takes nothing wider than float64") from None
        except (IndexError, ValueError) as error:
            example = "size(k) >= 2" if op.axes else "row_length >= 2"
            error.add_note(f"its eager raised that for shapes {_shapes(operands)}")
            error.add_note(f"to rule some out, write as in requires: [{example}]")
            raise
        return [
            np.asarray(values)[..., 0] if result.drops_axis else np.asarray(values)
            for result, values in op.paired(made)
        ]

    def expected(self, operands: list[Any], actual: list[HostArray]) -> list[HostArray]:
        """The oracle's results. Where a whole one hinges on a float's last place, either is right."""
        exact = self.oracle(operands)
        for at, ours in enumerate(actual):
            dtype = from_numpy(ours.dtype)
            if dtype.category in ("bool", "int") and self.dtype.category == "float":
                narrow = convert(self.oracle(operands, widens=False)[at], dtype)
                exact[at] = np.where(ours == narrow, ours, convert(exact[at], dtype))
        return exact

    def judged(
        self,
        operands: list[Any],
        actual: list[HostArray],
        exact: list[HostArray],
        any_zero: bool = False,
    ) -> list[Findings]:
        """The findings for each result."""
        op, keeps = self.named, backend_for(self.device).keeps_subnormals
        is_complex, findings = self.dtype.category == "complex", []
        for result, ours, theirs in zip(op.outputs, actual, exact, strict=True):
            bound = accuracy.stated(op, result, from_numpy(ours.dtype), is_complex)
            if op.axes and ours.shape != theirs.shape:
                raise ValueError(
                    f"for shapes {_shapes(operands)}, `eager` gives {theirs.shape} and `axes` {ours.shape}"
                )
            if op.reduces and ours.ndim != theirs.ndim:
                raise ValueError(
                    f"the `eager` of {result.name or op.name} lacks an axis; even with "
                    "`per: row`, it reduces with keepdims=True"
                )
            found = judge(op, bound, operands, ours, theirs, keeps, any_zero)
            findings.append(found)
            if not bound:  # A wrong formula must fail, whatever the rounding.
                finite = theirs[np.isfinite(theirs) & bool(op.axes or op.reduces)]
                largest = float(np.abs(accuracy.wide(finite)).max(initial=1))
                rough = Accuracy(0, ROUGHLY, ROUGHLY * largest)
                moderate = _on_moderate(op)
                roughly = judge(moderate, rough, operands, ours, theirs, keeps, True)
                excused = max(found.misses, NEAR_STEPS * roughly.count)
                if op.axes or roughly.misses > excused:
                    found.misses, found.worst_miss = roughly.misses, roughly.worst_miss
        return findings

    def variants(self) -> Iterator[tuple[str, "Subject | str"]]:
        """Itself, and the op with each snippet that another target would take; or why that cannot be run."""
        op, (language, features, *_) = self.op, backend_for(self.device).emitter.dialect
        yield "", self
        lane, table = self.dtype.name, op.tables[language]
        snippets = [x for x in table.snippets.get(op.name, ()) if lane in x.lanes]
        for at, snippet in enumerate(snippets):
            earlier = {x.requires for x in snippets[:at]}
            is_usual = snippet is table.find(op.name, lane, features)
            if is_usual or earlier & {None, snippet.requires}:
                continue
            title = f"its snippet for {snippet.requires or 'other targets'}"
            if snippet.requires and snippet.requires not in features:
                yield "", f"{title} needs a device that has that"
            elif any(str(x).startswith("avx512") and x in features for x in earlier):
                yield "", f"{title} need not take this CPU's 16 lanes"
            else:
                tables = {**op.tables, language: LaneTable({op.name: [snippet]})}
                yield f", {title}", self.changed(tables=tables)

    def without_snippets(self) -> "Subject | None":
        """The op as its `expr` defines it, if on this device a snippet runs instead."""
        op, lane = self.op, self.dtype.name
        language, features, *_ = backend_for(self.device).emitter.dialect
        if lane in op.formulas and op.tables[language].find(op.name, lane, features):
            return self.changed(tables=NO_SNIPPETS)
        return None


def _shapes(operands: list[Any]) -> str:
    return " and ".join(str(x.shape) for x in operands if np.ndim(x))


def _on_moderate(op: Op) -> Op:
    """The op with a domain for each operand, since at the extremes any formula may be far out."""
    usual = Domain(-10, 10, False)
    roles = (role._replace(domain=role.domain or usual) for role in op.parameters)
    return dataclasses.replace(op, parameters=tuple(roles))

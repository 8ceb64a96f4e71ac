"""One op in one dtype on one device, as `lanefuse check` runs and judges it."""

import dataclasses
import functools
import math
from typing import Any, NamedTuple

import numpy as np

import lanefuse as lf
from lanefuse.generated import link
from lanefuse.generated.model import Accuracy, Op
from lanefuse.runtime.backends.devices import backend_for
from lanefuse.runtime.core.dtypes import DType, from_numpy
from lanefuse.runtime.core.host import HostArray, convert
from lanefuse.runtime.core.promotion import operand_dtype
from lanefuse.runtime.ir.formulas import NO_SNIPPETS

from . import accuracy
from .findings import Findings, judge

ROUGHLY = 1e-3
_WIDER = {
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

    def apply(self, *operands: Any) -> Any:
        return link.apply(self.op, operands, self.attrs, None)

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
            elif not (role.per_row or op.axes):
                shapes.append(np.shape(value))
        shape = np.broadcast_shapes(*shapes)
        for role, value in pairs:
            if role.is_position:
                value = np.arange(math.prod(shape)).reshape(shape)
            value = accuracy.cast(value, operand_dtype(role, self.dtype))
            wider = _WIDER.get(value.dtype.name, value.dtype)
            value = value.astype(wider) if widens else value
            is_size = op.axes and role.is_scalar and role.is_integer
            arguments.append(int(value) if is_size else value)
        eager = self.dtype.category == "complex" and op.complex.eager or op.eager
        with np.errstate(all="ignore"):
            made = eager(*arguments, *self.attrs)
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
        self, operands: list[Any], actual: list[HostArray], exact: list[HostArray]
    ) -> list[Findings]:
        """The findings for each result."""
        op, keeps = self.op, backend_for(self.device).keeps_subnormals
        is_complex, findings = self.dtype.category == "complex", []
        for result, ours, theirs in zip(op.outputs, actual, exact, strict=True):
            bound = accuracy.stated(op, result, from_numpy(ours.dtype), is_complex)
            if op.axes and ours.shape != theirs.shape:
                shapes = " and ".join(str(x.shape) for x in operands if np.ndim(x))
                raise ValueError(
                    f"for shapes {shapes}, `eager` gives {theirs.shape} and `axes` {ours.shape}"
                )
            findings.append(found := judge(op, bound, operands, ours, theirs, keeps))
            if op.axes and not bound:  # A wrong index must fail, whatever the rounding.
                largest = np.abs(theirs[np.isfinite(theirs)]).max(initial=1)
                rough = Accuracy(0, ROUGHLY, ROUGHLY * float(largest))
                roughly = judge(op, rough, operands, ours, theirs, keeps)
                found.misses, found.worst_miss = roughly.misses, roughly.worst_miss
        return findings

    def without_snippets(self) -> "Subject | None":
        """The op as its `expr` defines it, if on this device a snippet runs instead."""
        op, lane = self.op, self.dtype.name
        language, features, *_ = backend_for(self.device).emitter.dialect
        if lane in op.formulas and op.tables[language].find(op.name, lane, features):
            return self._replace(op=dataclasses.replace(op, tables=NO_SNIPPETS))
        return None

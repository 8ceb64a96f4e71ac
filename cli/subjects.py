"""One op in one dtype on one device, as `lanefuse check` runs and judges it."""

import dataclasses
from typing import Any, NamedTuple

import numpy as np

import lanefuse as lf
from lanefuse.generated import link
from lanefuse.generated.model import Op
from lanefuse.generated.tables import LaneTable
from lanefuse.runtime.backends.devices import backend_for
from lanefuse.runtime.core.dtypes import DType, from_numpy
from lanefuse.runtime.core.host import HostArray, convert

from . import accuracy
from .findings import Findings, judge, oracle


class Subject(NamedTuple):
    op: Op
    attrs: tuple[Any, ...]
    dtype: DType
    device: str

    @classmethod
    def of(cls, op: Op, attrs: tuple[Any, ...], dtype: DType, device: str) -> "Subject":
        """Its op gives new results, in place of writing them, and has this dtype's domains."""
        domains = op.complex.domains if dtype.category == "complex" else {}
        parameters = tuple(
            each._replace(domain=domains.get(each.name, each.domain))
            for each in op.parameters
            if not each.is_address
        )
        results = tuple(each._replace(into=None, at=None) for each in op.results)
        if (parameters, results) != (op.parameters, op.results):
            op = dataclasses.replace(op, parameters=parameters, results=results)
        return cls(op, attrs, dtype, device)

    def __str__(self) -> str:
        attrs = f"({', '.join(self.attrs)})" if self.attrs else ""
        return f"{self.op.name}{attrs} on {self.device}, {self.dtype}"

    def apply(self, *operands: Any) -> Any:
        return link.apply(self.op, operands, self.attrs, None)

    def on_device(self, operands: list[Any]) -> list[Any]:
        return [
            lf.asarray(it, device=self.device) if isinstance(it, np.ndarray) else it
            for it in operands
        ]

    def results(self, operands: list[Any]) -> list[HostArray]:
        made = self.apply(*self.on_device(operands))
        return [each.numpy() for each in (made if isinstance(made, tuple) else [made])]

    def expected(self, operands: list[Any], actual: list[HostArray]) -> list[HostArray]:
        """A whole number may hinge on a float's last place. Then the lane's own is right too."""
        exact = oracle(self.op, self.attrs, operands, self.dtype)
        for at, each in enumerate(actual):
            dtype = from_numpy(each.dtype)
            if dtype.category in ("bool", "int") and self.dtype.category == "float":
                narrow = oracle(
                    self.op, self.attrs, operands, self.dtype, widens=False
                )[at]
                exact[at] = np.where(
                    each == convert(narrow, dtype), each, convert(exact[at], dtype)
                )
        return exact

    def judged(
        self, operands: list[Any], actual: list[HostArray], exact: list[HostArray]
    ) -> list[Findings]:
        """For each result."""
        op, keeps = self.op, backend_for(self.device).keeps_subnormals
        is_complex = self.dtype.category == "complex"
        return [
            judge(
                op,
                accuracy.stated(op, result, from_numpy(ours.dtype), is_complex),
                operands,
                ours,
                theirs,
                keeps,
            )
            for result, ours, theirs in zip(op.outputs, actual, exact, strict=True)
        ]

    def without_snippets(self) -> "Subject | None":
        """The op as its `expr` defines it, if on this device a snippet runs instead."""
        op, lane = self.op, self.dtype.name
        language, features, *_ = backend_for(self.device).emitter.dialect
        if lane in op.formulas and op.tables[language].find(op.name, lane, features):
            return self._replace(
                op=dataclasses.replace(op, tables={language: LaneTable({})})
            )
        return None

"""The commonest instructions, by name, for any backend's builder."""

from abc import ABC, abstractmethod
from typing import Generic

from ..core.narrow_floats import V


class Arithmetic(ABC, Generic[V]):
    @abstractmethod
    def binary(self, opcode: str, a: V, b: V | int) -> V: ...

    def add(self, a: V, b: V | int) -> V:
        return self.binary("add", a, b)

    def sub(self, a: V, b: V | int) -> V:
        return self.binary("sub", a, b)

    def mul(self, a: V, b: V | int) -> V:
        return self.binary("mul", a, b)

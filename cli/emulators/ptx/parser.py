"""Turns text into basic blocks of checked steps."""

import functools
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from .instructions import decode
from .model import DTYPES, Array, BasicBlock, Kernel, Rejected, Source, Step, Variable

MODULE = re.compile(
    r"\s*\.version (?P<version>\d+\.\d+)\s+\.target sm_(?P<target>75|80|90)\s+"
    r"\.address_size 64\s+\.visible \.entry (?P<name>\w+)\(\s*"
    r"\.param \.align (?P<align>\d+) \.b8 (?P<record>\w+)\[(?P<size>\d+)\]\s*\)\s*"
    r"\.maxntid (?P<threads>\d+), 1, 1\s*(?:\.minnctapersm \d+\s*)?\{(?P<body>.*)\}\s*",
    re.DOTALL,
)
REGISTERS = re.compile(r"\.reg \.(\w+) (%\w+(?: *, *%\w+)*)(?:<(\d+)>)?")
SHARED = re.compile(r"\.shared \.align (\d+) \.b8 (\w+)\[(\d+)\]")
TABLE = re.compile(r"\.global \.align 4 \.s32 (\w+)\[(\d+)\] = \{(.*)\}")
ADDRESS = re.compile(r"\[(%?\w+)(?:\+(-?\d+))?\]")
INTEGER = re.compile(r"-?(0|[1-9]\d*|0x[0-9a-fA-F]+)")
FLOATS = {4: re.compile(r"0f([0-9a-fA-F]{8})"), 8: re.compile(r"0d([0-9a-fA-F]{16})")}

SPECIAL_REGISTERS = (
    "%tid.x",
    "%ntid.x",
    "%ctaid.x",
    "%ctaid.y",
    "%nctaid.x",
    "%nctaid.y",
)
FIRST_VERSIONS = {75: (6, 3), 80: (7, 0), 90: (7, 8)}
MAX_PARAMETER_BYTES = 4096
MAX_SHARED_BYTES = 48 * 1024
# Where `ret` goes: past the last block.
EXIT = "<exit>"


@functools.lru_cache(512)
def parse(text: str) -> Kernel:
    module = MODULE.fullmatch(re.sub(r"//.*", "", text))
    if not module:
        raise Rejected("expected a header and one entry with one parameter")
    target = int(module["target"])
    if tuple(map(int, module["version"].split("."))) < FIRST_VERSIONS[target]:
        raise Rejected(f"PTX {module['version']} has no sm_{target}")

    body = _Body(target)
    parameter = body.place(module["record"], module["align"], module["size"])
    for statement in module["body"].replace(":", ":;").split(";"):
        if statement := statement.strip():
            try:
                body.add(statement)
            except Rejected as error:
                raise Rejected(f"{error}, in `{statement}`") from None

    body.labels[EXIT] = len(body.blocks)
    if unknown := {x.label for x in body.blocks if x.label} - {*body.labels}:
        raise Rejected(f"undefined label {min(unknown)}")
    if parameter.size > MAX_PARAMETER_BYTES:
        raise Rejected("the parameter is too large")
    if sum(item.size for item in body.shared) > MAX_SHARED_BYTES:
        raise Rejected("too much shared memory")
    return Kernel(
        module["name"],
        target,
        int(module["threads"]),
        parameter,
        body.shared,
        body.tables,
        body.blocks,
        body.labels,
        body.constants,
        _mark_last_uses(body.blocks),
    )


class _Body:
    def __init__(self, target: int) -> None:
        self.target = target
        self.blocks = [BasicBlock()]
        self.labels: dict[str, int] = {}
        self.registers: dict[str, str] = {}  # each one's type
        self.symbols: dict[str, int] = {}  # each one's address
        self.constants: dict[str, Array] = {}
        self.shared: list[Variable] = []
        self.tables: dict[int, Array] = {}

    def add(self, statement: str) -> None:
        if statement[0] == ".":
            self.declare(statement)
        elif statement[-1] == ":":
            if statement[:-1] in self.labels:
                raise Rejected("the label is defined twice")
            self.labels[statement[:-1]] = len(self.blocks)
            self.blocks.append(BasicBlock())
        else:
            self.instruction(statement)

    def declare(self, statement: str) -> None:
        if (match := REGISTERS.fullmatch(statement)) and match[1] in DTYPES:
            type, stem, count = match.groups()
            names = (
                [f"{stem}{item}" for item in range(int(count))]
                if count
                else re.split(" *, *", stem)
            )
            if not self.registers.keys().isdisjoint(names):
                raise Rejected("the register is declared twice")
            self.registers.update(dict.fromkeys(names, type))
        elif match := SHARED.fullmatch(statement):
            self.shared.append(self.place(match[2], match[1], match[3]))
        elif match := TABLE.fullmatch(statement):
            words = np.array(match[3].split(","), np.int32).reshape(int(match[2]))
            self.tables[self.place(match[1], 4, words.nbytes).address] = words
        else:
            raise Rejected("unknown directive")

    def place(self, name: str, align: int | str, size: int | str) -> Variable:
        """Far from every other variable, and no better aligned than was asked."""
        self.symbols[name] = ((len(self.symbols) + 1) << 20) + int(align)
        return Variable(self.symbols[name], int(size))

    def instruction(self, text: str) -> None:
        guard, unguarded = None, text
        if text[0] == "@":
            condition, _, unguarded = text.partition(" ")
            guard = condition.lstrip("@!"), condition[1] != "!"
            self.register(guard[0], "pred")
        opcode, _, rest = unguarded.partition(" ")
        if unguarded == "ret" or opcode == "bra":
            self.blocks[-1].label = rest if opcode == "bra" else EXIT
            self.blocks[-1].guard = guard
            self.blocks.append(BasicBlock())
            return

        if "{" in rest:
            if opcode.startswith("mov"):
                opcode += " unpack" if rest[0] == "{" else " pack"
            rest = rest.replace("{", "").replace("}", "")
        operation = decode(opcode)
        if operation.min_target > self.target:
            raise Rejected(f"{opcode} needs sm_{operation.min_target}")
        operands = rest.replace(" ", "").split(",")
        count = len(operation.results)
        if len(operands) != count + len(operation.sources):
            raise Rejected("wrong number of operands")

        function, results = operation.function, operands[:count]
        sources: list[Source] = []
        for name, type in zip(results, operation.results, strict=True):
            held = self.register(name, type, operation.is_relaxed)
        if count and held.itemsize > DTYPES[type].itemsize:
            function = _extending(function, held)
        for name, type in zip(operands[count:], operation.sources, strict=True):
            if type[0] == "[":
                sources += self.address(name, type)
            elif name in SPECIAL_REGISTERS and opcode in ("mov.u32", "mov.b32"):
                sources.append((name, DTYPES["u32"]))
            elif name in self.symbols and opcode in ("mov.u32", "mov.u64"):
                sources.append(self.source(str(self.symbols[name]), type))
            else:
                sources.append(
                    self.source(name, type, operation.moves_bits, operation.is_relaxed)
                )
        self.blocks[-1].steps.append(
            Step(text, guard, function, operation.has_effects, results, sources)
        )

    def register(self, name: str, type: str, is_relaxed: bool = False) -> np.dtype[Any]:
        declared = self.registers.get(name)
        if declared is None:
            raise Rejected(f"undeclared register {name}")
        if declared != type and not _fits(declared, type, is_relaxed):
            raise Rejected(f"{name} is .{declared}, where .{type} is needed")
        return DTYPES[declared]

    def source(
        self, name: str, type: str, as_bits: bool = False, is_relaxed: bool = False
    ) -> Source:
        dtype = DTYPES[type.replace("f", "b") if as_bits else type]
        if name[:1] == "%":
            self.register(name, type, is_relaxed)
            return name, dtype
        key = f"{name}.{type}"
        self.constants[key] = _immediate(name, type)
        return key, dtype

    def address(self, operand: str, space: str) -> tuple[Source, Source]:
        """Two sources: a base and an offset."""
        if not (match := ADDRESS.fullmatch(operand)):
            raise Rejected(f"{operand} is not an address")
        base, offset = match[1], match[2] or "0"
        if not -(2**31) <= int(offset) < 2**31:
            raise Rejected("an address's offset has 32 bits")
        is_short = space == "[shared]" and self.registers.get(base, "").endswith("32")
        type = "u32" if is_short else "u64"
        base = str(self.symbols.get(base, base))
        return self.source(base, type), self.source(offset, type)


@functools.cache
def _fits(declared: str, type: str, is_relaxed: bool) -> bool:
    """PTX's rule: sizes agree, and a float is never taken for an integer."""
    kinds = {declared.rstrip("0123456789"), type.rstrip("0123456789")}
    held, wanted = DTYPES[declared].itemsize, DTYPES[type].itemsize
    if "pred" in kinds:
        return False
    if kinds <= {"b", "s", "u"}:
        return held == wanted or (is_relaxed and held > wanted)
    return held == wanted and "b" in kinds


@functools.lru_cache(1 << 14)
def _immediate(text: str, type: str) -> Array:
    dtype = DTYPES[type]
    if type == "pred" and text in ("0", "1"):
        return np.array([text == "1"])
    bits, width = None, 8 * dtype.itemsize
    if type[0] in "bsu" and INTEGER.fullmatch(text):
        bits = int(text, 0)
    elif type in ("f32", "f64", "b32", "b64"):
        match = FLOATS[dtype.itemsize].fullmatch(text)
        bits = match and int(match[1], 16)
    if bits is None or not -(2 ** (width - 1)) <= bits < 2**width:
        raise Rejected(f"{text} is not a .{type}")
    return np.array([bits % 2**width], f"u{dtype.itemsize}")


def _extending(
    function: Callable[..., Array], dtype: np.dtype[Any]
) -> Callable[..., Array]:
    """Extends a narrow result to fill its register, by its own sign."""

    def extended(*operands: Array) -> Array:
        return function(*operands).astype(dtype)

    return extended


def _mark_last_uses(blocks: list[BasicBlock]) -> set[str]:
    """Lets values go early, so that the rest stay in cache. Returns those that last."""
    lasting, last_uses = set[str](), list[tuple[str, Step]]()
    for block in blocks:
        last_use = {}
        for step in block.steps:
            reads = [name for name, _ in step.sources]
            if step.guard:
                reads += [step.guard[0], *step.results]
            for name in reads:
                if name not in last_use:
                    lasting.add(name)
                last_use[name] = step
            for name in step.results:
                last_use[name] = step
        if block.guard:
            lasting.add(block.guard[0])
        last_uses += last_use.items()
    for name, step in last_uses:
        if name not in lasting:
            step.dead += (name,)
    return lasting

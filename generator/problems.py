"""What is wrong with a spec, where, and what to do about it."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

EXCERPT_COLUMNS = 100


@dataclass(frozen=True, order=True)
class Position:
    path: Path
    line: int = 1
    column: int = 1
    text: str = field(default="", compare=False)  # of the line

    def excerpt(self) -> str:
        """The line, cut to fit a terminal, over a mark at the column."""
        is_long = len(self.text) > EXCERPT_COLUMNS
        start = max(self.column - EXCERPT_COLUMNS // 2, 0) if is_long else 0
        part = self.text[start : start + EXCERPT_COLUMNS]
        shown = "".join(char if char.isprintable() else "?" for char in part)
        return f"  | {shown}\n  | {'^':>{self.column - start}}\n" if shown else ""

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"


@dataclass(frozen=True, order=True)
class Problem:
    position: Position
    message: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.position}: error: {self.message}\n{self.position.excerpt()}  remedy: {self.remedy}"

    def for_github(self) -> str:
        """A workflow command, which annotates the line in a pull request."""
        line, column = self.position.line, self.position.column
        file = _percent_encoded(self.position.path.as_posix(), "%\r\n:,")
        text = _percent_encoded(f"{self.message}\n{self.remedy}", "%\r\n")
        return f"::error file={file},line={line},col={column}::{text}"


def _percent_encoded(text: str, special: str) -> str:
    return "".join(f"%{ord(char):02X}" if char in special else char for char in text)


class SpecError(Exception):
    """Every problem found, in file order."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))

    @classmethod
    def at(cls, path: Path, message: str, remedy: str) -> "SpecError":
        """The error of one problem, with a file or a folder as a whole."""
        return cls(Problem(Position(path), message, remedy))


class TextError(Exception):
    """A problem at an offset into one value; the caller knows where that value is."""

    def __init__(self, offset: int, message: str, remedy: str) -> None:
        super().__init__(message)
        self.offset, self.message, self.remedy = offset, message, remedy


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The remedy for a name that is not among `known`.

    With no near miss it lists them, unless there is an `otherwise` to say instead.
    """
    choices = sorted(set(known))
    if close := difflib.get_close_matches(word, choices, n=1):
        return f"did you mean '{close[0]}'?"
    if otherwise:
        return otherwise
    return f"use one of: {', '.join(choices)}" if choices else "remove it"

"""What was typed lately at a prompt, where a function that has no file may have been defined."""

import linecache
import sys
from collections.abc import Iterator
from types import CodeType
from typing import Any

# So many cells, or lines, are looked through.
MAX_CELLS, MAX_LINES = 100, 2000


def texts(code: CodeType) -> Iterator[str]:
    """The inputs that hold the code's name, the latest first."""
    if not code.co_filename.startswith("<"):
        return
    if lines_of := getattr(linecache, "_getlines_from_code", None):  # from Python 3.13
        yield "".join(lines_of(code))
    inputs = _cells() if code.co_filename.startswith("<timed") else _statements()
    yield from (text for text in inputs if code.co_name.strip("<>") in text)


def _cells() -> Iterator[str]:
    """The bodies of IPython's `%%time` cells."""
    ipython: Any = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    history = shell.history_manager.input_hist_raw if shell else []
    for cell in reversed(history[-MAX_CELLS:]):
        magic, _, body = cell.lstrip().partition("\n")
        if magic.startswith("%%time"):
            yield shell.transform_cell(body)


def _statements() -> Iterator[str]:
    """The statements in readline's history. Each starts at a margin, and takes in its decorators."""
    readline: Any = sys.modules.get("readline")
    last = readline.get_current_history_length() if readline else 0
    text = ""
    for number in range(last, max(last - MAX_LINES, 0), -1):
        line = readline.get_history_item(number) or ""
        text = f"{line}\n{text}"
        if not line.startswith((" ", "\t", ")", "]", "}")):
            yield text
            if not (readline.get_history_item(number - 1) or "").startswith("@"):
                text = ""

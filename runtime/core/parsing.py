"""Parses Python text from any thread."""

import ast
import threading

# Python 3.11 counts a tree's depth in one place for all threads, and a finaliser may switch between them.
_lock = threading.RLock()


def statements_in(text: str, file: str = "<unknown>") -> list[ast.stmt]:
    with _lock:
        return ast.parse(text, file).body

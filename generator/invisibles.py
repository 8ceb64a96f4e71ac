"""Finds characters that look like a space, or like nothing, but are neither to YAML."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

import yaml

from .problems import TextError

# YAML ends a line at these, even in prose, though few editors do.
_LINE_BREAKS = "\x85\u2028\u2029"


def refuse_invisibles(text: str, prose_key: str) -> None:
    """Refuses invisible characters, but for those in comments and in the value of `prose_key`."""
    suspects = [index for index, char in enumerate(text) if _is_invisible(char)]
    if not suspects:
        return
    as_seen = "".join(" " if _is_invisible(char) else char for char in text)
    prose = {index for span in _prose(as_seen, prose_key) for index in span}
    for index in suspects:
        char = text[index]
        indents = not as_seen[text.rfind("\n", 0, index) + 1 : index].strip()
        if index not in prose or indents or char in _LINE_BREAKS:
            name = unicodedata.name(char, "NEXT LINE")
            message = f"an invisible character, U+{ord(char):04X} {name}"
            raise TextError(index, message, "delete it, or type an ordinary space")


def _is_invisible(char: str) -> bool:
    is_blank = char != " " and unicodedata.category(char) in ("Zs", "Cf")
    return is_blank or char in _LINE_BREAKS


def _prose(text: str, key: str) -> Iterator[range]:
    gap, recent = 0, ["", ""]
    # Broken YAML is reported later, by the parser.
    with suppress(yaml.YAMLError):
        for token in yaml.scan(text, yaml.SafeLoader):
            assert token.start_mark and token.end_mark
            start, end = token.start_mark.index, token.end_mark.index
            for comment in re.compile("#.*").finditer(text, gap, start):
                yield range(*comment.span())
            if recent == [key, ":"]:
                yield range(start, end)
            gap, recent = end, [recent[1], text[start:end]]

"""Reads a YAML file into plain data, remembering where every value was written.

Scalars stay text, and the schema decides what they mean. That sidesteps YAML's own
guesses, under which `1e-5` is a string and `on` is true.
"""

import re
from pathlib import Path

import yaml

from .invisibles import refuse_invisibles
from .problems import Position, Problem, SpecError, TextError

MAX_FILE_BYTES = 1_000_000
MAX_DEPTH = 20
MAX_VALUES = 10_000

Location = tuple[str | int, ...]
Data = str | list["Data"] | dict[str, "Data"] | None

_RUNAWAY = f"over {MAX_DEPTH} levels or {MAX_VALUES} values, aliases expanded"
_QUICK_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULL_TAG = "tag:yaml.org,2002:null"
_MERGE_TAG = "tag:yaml.org,2002:merge"

# The one value that is free text, where a '#' or an odd space may well be meant.
_PROSE_KEY = "doc"
# On the value's last line, or indented under it as if to continue it.
_TRAILING_COMMENT = re.compile(r"[ \t]*(?:\n(?P<indent> +))?(?P<text>#.*)")


class Document:
    """A file's `data`, with the means to place a problem at any key or value in it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = self._read()
        self._keys: dict[Location, yaml.Node] = {}
        self._values: dict[Location, yaml.Node] = {}
        self.data = self._convert(self._compose(), ())
        self._refuse_comment_after_prose()

    def problem(
        self, where: Location, message: str, remedy: str, is_key: bool = False
    ) -> Problem:
        """A problem with the key or the value at `where`, or with its nearest parent."""
        node = is_key and self._keys.get(where) or self._nearest(where)
        return Problem(self._start(node), message, remedy)

    def text_problem(self, where: Location, error: TextError) -> Problem:
        """A problem at a character inside the value at `where`."""
        node = self._nearest(where)
        start, end = node.start_mark.index, node.end_mark.index
        if isinstance(node, yaml.ScalarNode):
            if node.style in ("|", ">"):
                start = self._text.find("\n", start)
            elif node.style:
                start += 1
            # Folding and indentation only change white space, so count the rest.
            skipped = len("".join(node.value[: error.offset].split()))
            visible = [at for at in range(start, end) if not self._text[at].isspace()]
            if visible:
                start = visible[min(skipped, len(visible) - 1)]
        return Problem(self._position(start), error.message, error.remedy)

    def _nearest(self, where: Location) -> yaml.Node:
        return self._values.get(where) or self._nearest(where[:-1])

    def _read(self) -> str:
        try:
            size = self.path.stat().st_size
            if not self.path.is_file():  # Reading a pipe would never end.
                message, remedy = "it is not a regular file", "rename or remove it"
            elif size > MAX_FILE_BYTES:
                message, remedy = "the file is over 1 MB", "keep one op in each file"
            else:
                return self.path.read_text("utf-8-sig")
        except UnicodeDecodeError:
            message, remedy = "the file is not UTF-8", "save it as UTF-8"
        except OSError as error:
            message, remedy = f"cannot read it: {error.strerror}", "fix or remove it"
        raise SpecError.at(self.path, message, remedy)

    def _compose(self) -> yaml.Node:
        index = 0
        try:
            _refuse_runaway(self._text)
            refuse_invisibles(self._text, _PROSE_KEY)
            root: yaml.Node | None = yaml.compose(self._text, yaml.SafeLoader)
            if root is not None:
                return root
            message, remedy = "the file is empty", "describe an op in it, or remove it"
        except TextError as error:
            index, message, remedy = error.offset, error.message, error.remedy
        except yaml.MarkedYAMLError as error:
            index = error.problem_mark.index if error.problem_mark else 0
            details = " ".join(filter(None, (error.context, error.problem)))
            message = f"invalid YAML: {details}"
            remedy = (
                "indent with spaces, close every bracket, and quote a value that "
                "contains ': ' or ' #', or starts with a symbol"
            )
        except yaml.reader.ReaderError as error:
            index = error.position
            message, remedy = "a control character", "remove it, and save as UTF-8"
        except RecursionError:
            message, remedy = "the file is nested too deeply", "flatten it"
        raise SpecError(Problem(self._position(index), message, remedy))

    def _convert(self, node: yaml.Node, where: Location) -> Data:
        self._values[where] = node
        if len(where) > MAX_DEPTH or len(self._values) > MAX_VALUES:
            raise self._error(node, _RUNAWAY, "remove the runaway nesting or aliases")
        if node.tag.startswith(("!", "tag:yaml.org,2002:python")):
            raise self._error(node, "YAML tags mean nothing here", "quote the value")
        if isinstance(node, yaml.ScalarNode):
            return None if node.tag == _NULL_TAG else str(node.value)
        if isinstance(node, yaml.SequenceNode):
            items = enumerate(node.value)
            return [self._convert(item, (*where, at)) for at, item in items]
        return self._convert_mapping(node, where)

    def _convert_mapping(self, node: yaml.Node, where: Location) -> Data:
        own: dict[str, Data] = {}
        merged: dict[str, Data] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._error(key, "a key must be a name", "quote the whole value")
            if key.value in own:
                line = self._start(self._keys[*where, key.value]).line
                message = f"duplicate key '{key.value}', first given on line {line}"
                raise self._error(key, message, "keep one of the two")
            is_last = value is node.value[-1][1]
            if (
                getattr(node, "flow_style", False)
                and not is_last
                and _is_cut_short(value)
            ):
                message = f"YAML ends '{value.value}' at the comma, because it is inside {{ }}"
                remedy = "quote the value, or give each key a line of its own"
                raise self._error(value, message, remedy)
            self._keys[*where, key.value] = key
            converted = self._convert(value, (*where, key.value))
            if key.tag == _MERGE_TAG and isinstance(converted, dict):
                merged = converted
            else:
                own[key.value] = converted
        return merged | own

    def _refuse_comment_after_prose(self) -> None:
        node = self._values.get((_PROSE_KEY,))
        if not isinstance(node, yaml.ScalarNode) or node.style:
            return
        comment = _TRAILING_COMMENT.match(self._text, node.end_mark.index)
        margin = self._keys[_PROSE_KEY,].start_mark.column
        if not comment or (comment["indent"] and len(comment["indent"]) <= margin):
            return
        message = (
            f"'{comment['text']}' is ambiguous: YAML drops it as a comment, "
            f"but it may be part of '{_PROSE_KEY}'"
        )
        remedy = "quote the text, or move the comment above the key"
        raise SpecError(Problem(self._position(comment.start("text")), message, remedy))

    def _error(self, node: yaml.Node, message: str, remedy: str) -> SpecError:
        return SpecError(Problem(self._start(node), message, remedy))

    def _start(self, node: yaml.Node) -> Position:
        return self._position(node.start_mark.index)

    def _position(self, index: int) -> Position:
        line_start = self._text.rfind("\n", 0, index) + 1
        line = self._text.count("\n", 0, index) + 1
        text = self._text[line_start:].partition("\n")[0]
        return Position(self.path, line, index - line_start + 1, text)


def _is_cut_short(node: yaml.Node) -> bool:
    if not isinstance(node, yaml.ScalarNode) or node.style:
        return False
    text: str = node.value
    return text.count("(") > text.count(")") or "$" in text


def _refuse_runaway(text: str) -> None:
    """Refuses deep nesting before a tree is built, which for a megabyte would take minutes."""
    if len(text) < MAX_VALUES:
        return
    depth = 0
    for count, event in enumerate(yaml.parse(text, _QUICK_LOADER)):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH or count > 3 * MAX_VALUES:
            index = event.start_mark.index if event.start_mark else 0
            raise TextError(index, _RUNAWAY, "remove the runaway nesting")

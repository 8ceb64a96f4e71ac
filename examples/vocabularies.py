"""The tokenizer and the chat template that a GGUF file carries."""

import codecs
import heapq
from collections.abc import Iterable, Iterator
from typing import Any

import regex
from chat_templates import render_chat

UNKNOWN, CONTROL, USER_DEFINED, BYTE = 2, 3, 4, 6

_GPT2 = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)"
_ENDINGS = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)"
_LEAD, _SPACES = r"[^\r\n\p{L}\p{N}]?", r"\s*[\r\n]+|\s+(?!\S)|\s+"
_LLAMA3 = rf"{_ENDINGS}|{_LEAD}\p{{L}}+|\p{{N}}{{1,3}}| ?[^\s\p{{L}}\p{{N}}]+[\r\n]*|{_SPACES}"
_UPPER, _LOWER = r"(?:(?=[\p{L}\p{M}])[^a-z])", r"(?:(?=[\p{L}\p{M}])[^A-Z])"
_TEKKEN = rf"{_LEAD}{_UPPER}*{_LOWER}+|{_LEAD}{_UPPER}+{_LOWER}*|\p{{N}}| ?[^\s\p{{L}}\p{{N}}]+[\r\n/]*|{_SPACES}"
_ASIAN = r"[\u0800-\u9fa5\uac00-\ud7ff]+"
_MARKS = r"\s?[!-/:-~\uff01-\uff0f\uff1a-\uff5e\u2018-\u201f\u3000-\u3002]+"
# By the name that a file gives: the patterns that cut text into words, one after another.
CUTS = {
    "default": [r"[\p{P}$+<=>^~|]+", _GPT2, r"\p{N}+", "[0-9]{3}"],
    **dict.fromkeys(["tekken", "pixtral"], [_TEKKEN]),
    "deepseek-coder": [r"[\r\n]", r"\s?\p{L}+", r"\s?\p{P}+", _ASIAN, r"\p{N}"],
    "deepseek-llm": [r"[\r\n]", r"\s?\p{LC}+", _MARKS, r"\s+\Z", _ASIAN, r"\p{N}+"],
    "qwen2": [_LLAMA3.replace("{1,3}", "")],
    **dict.fromkeys(["gpt-2", "olmo", "mpt"], [_GPT2]),
    **dict.fromkeys(["smollm", "starcoder", "refact", "minerva-7b"], [r"\p{N}", _GPT2]),
    **dict.fromkeys(["llama-bpe", "llama3", "llama-v3", "falcon3"], [_LLAMA3]),
}

# Any value of these is implemented, or changes nothing. Other keys must be false or empty.
_FREE = """
    add_bos_token add_sep_token add_space_prefix added_tokens merges model pre
    precompiled_charsmap remove_extra_whitespaces scores token_type token_type_count tokens
"""
# By the name that a chat template has for a special token, the name that GGUF has.
_ROLES = {"unk": "unknown", "pad": "padding", "sep": "seperator"} | {
    role: role for role in ("bos", "eos", "cls", "mask")
}
# These end an answer, whether or not the file says so.
_LAST_TOKENS = """
    </s> <|end|> <|end_of_text|> <|endoftext|> <|eom_id|> <|eot_id|> <|im_end|> <end_of_turn>
    <end_of_utterance> <EOT> <｜end▁of▁sentence｜>
"""

# Byte-level vocabularies spell each byte as a visible character.
_VISIBLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_HIDDEN = [byte for byte in range(256) if byte not in _VISIBLE]
_SPELLING = {byte: byte for byte in _VISIBLE} | {
    byte: 256 + n for n, byte in enumerate(_HIDDEN)
}
_BYTES = {chr(char): byte for byte, char in _SPELLING.items()}
_SPACE = "\N{LOWER ONE EIGHTH BLOCK}"


class Vocabulary:
    """Either kind joins adjacent pieces, best first: by a list of merges, or by scores."""

    def __init__(self, metadata: dict[str, Any]) -> None:
        self._template = metadata.get("tokenizer.chat_template")
        own = self._own = {
            key.removeprefix("tokenizer.ggml."): value
            for key, value in metadata.items()
            if key.startswith("tokenizer.ggml.")
        }
        for key, value in own.items():
            if value and key not in _FREE.split() and not key.endswith("_token_id"):
                raise ValueError(f"the model's tokenizer.ggml.{key} is not supported")
        if own.get("model") not in ("gpt2", "llama"):
            raise ValueError(f"the tokenizer {own.get('model')!r} is not supported")
        self._is_of_bytes, cut = own["model"] == "gpt2", own.get("pre", "default")
        if self._is_of_bytes and cut not in CUTS:
            raise ValueError(f"the pre-tokenizer {cut!r} is none of {', '.join(CUTS)}")
        if not self._is_of_bytes:
            own.setdefault("bos_token_id", 1)
            own.setdefault("eos_token_id", 2)
        self._cuts = CUTS[cut] if self._is_of_bytes else []
        # These take a word that is a token as it is.
        self._is_greedy = self._cuts in ([_LLAMA3], [_TEKKEN])
        self._tokens: list[str] = own["tokens"]
        self._kinds = own.get("token_type", [1] * len(self._tokens))
        self._numbers = {token: at for at, token in enumerate(self._tokens)}
        self._merges = {pair: at for at, pair in enumerate(own.get("merges", ()))}
        pairs = zip(self._tokens, self._kinds, strict=True)
        special = [
            token
            for token, kind in pairs
            if token and kind in (UNKNOWN, CONTROL, USER_DEFINED)
        ]
        # Phi-3's special tokens take the spaces after them. A file says so only by its name.
        is_phi = regex.search("(?i)phi-?3", metadata.get("general.name", ""))
        spaces = r"(?:(?<!<unk>|<s>|<\|endoftext\|>)(?a:\s)+)?" if is_phi else ""
        self._special = regex.compile(
            r"(\L<tokens>)" + spaces, tokens=special or ["\0" * 9]
        )
        ends = (own.get(f"{name}_token_id") for name in ("eos", "eot", "eom"))
        self.endings = {*ends, *map(self._numbers.get, _LAST_TOKENS.split())} - {None}

    def chat(self, prompt: str) -> list[int]:
        """A user's turn, if the file has a template, and else the plain text."""
        if self._template:
            special = {
                f"{role}_token": self._tokens[number]
                for role, name in _ROLES.items()
                if (number := self._own.get(f"{name}_token_id", -1))
                in range(len(self._tokens))
            }
            prompt = render_chat(self._template, prompt, special)
        tokens, first = self.encode(prompt), self._own.get("bos_token_id")
        is_usual = self._is_greedy or not self._is_of_bytes
        if first is None or not self._own.get("add_bos_token", is_usual):
            return tokens
        return tokens if tokens[:1] == [first] else [first, *tokens]

    def encode(self, text: str) -> list[int]:
        tokens = []
        for at, part in enumerate(self._special.split(text)):
            if at % 2:
                tokens.append(self._numbers[part])
            elif part:
                tokens += (
                    token for word in self._words(part) for token in self._joined(word)
                )
        return tokens

    def text(self, tokens: Iterable[int]) -> Iterator[str]:
        """As the tokens come. One may be part of a character."""
        return codecs.iterdecode(map(self._bytes_of, tokens), "utf-8", "replace")

    def _bytes_of(self, token: int) -> bytes:
        text, kind = self._tokens[token], self._kinds[token]
        if kind in (CONTROL, BYTE):
            return bytes.fromhex(text[3:5] if kind == BYTE else "")
        if self._is_of_bytes and kind != USER_DEFINED:
            return bytes(map(_BYTES.__getitem__, text))
        return text.replace(_SPACE, " ").encode(errors="surrogateescape")

    def _words(self, text: str) -> list[str]:
        if not self._is_of_bytes:
            lead = " " * self._own.get("add_space_prefix", True)
            return [(lead + text).replace(" ", _SPACE)]
        words = [text]
        for cut in self._cuts:
            words = [
                piece
                for word in words
                for piece in regex.split(f"({cut})", word)
                if piece
            ]
        return [word.encode().decode("latin-1").translate(_SPELLING) for word in words]

    def _joined(self, word: str) -> Iterator[int]:
        # Each piece, by where it starts, and by where it ends.
        pieces = (
            {0: word}
            if self._is_greedy and word in self._numbers
            else dict(enumerate(word))
        )
        starts = {at + len(piece): at for at, piece in pieces.items()}
        offers: list[tuple[float, int, str, str]] = []

        def offer(seam: int) -> None:
            if seam in starts and seam in pieces:
                left, right = pieces[starts[seam]], pieces[seam]
                if (rank := self._rank(left, right)) is not None:
                    heapq.heappush(offers, (rank, starts[seam], left, right))

        for seam in starts:
            offer(seam)
        while offers:
            _, start, left, right = heapq.heappop(offers)
            seam, end = start + len(left), start + len(left + right)
            if (pieces.get(start), pieces.get(seam)) == (left, right):
                pieces[start], starts[end] = left + right, start
                del pieces[seam], starts[seam]
                offer(start)
                offer(end)
        for piece in pieces.values():
            spelled = [f"<0x{byte:02X}>" for byte in piece.encode()]
            known = [piece] if piece in self._numbers else spelled
            yield from (self._numbers[key] for key in known if key in self._numbers)

    def _rank(self, left: str, right: str) -> float | None:
        if self._is_of_bytes:
            return self._merges.get(f"{left} {right}")
        number = self._numbers.get(left + right)
        return None if number is None else -self._own["scores"][number]

"""Builds the tokenizer and the chat template that a GGUF file describes."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from chat_templates import render_chat
from tokenizers import AddedToken, Regex, Tokenizer, decoders, models, normalizers
from tokenizers.pre_tokenizers import ByteLevel, Sequence, Split

UNKNOWN, CONTROL, USER_DEFINED = 2, 3, 4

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
    "deepseek-llm": [r"[\r\n]", r"\s?\p{LC}+", _MARKS, r"\s+\z", _ASIAN, r"\p{N}+"],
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

_SPACE = "\N{LOWER ONE EIGHTH BLOCK}"


class Vocabulary:
    """Turns text into a GGUF model's tokens, and those back into text."""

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
        self._tokens: list[str] = own["tokens"]
        numbers = {token: at for at, token in enumerate(self._tokens)}
        build = _of_bytes if own["model"] == "gpt2" else _of_scores
        self._tokenizer = build(own, numbers)
        kinds = own.get("token_type", [1] * len(self._tokens))
        # Phi-3's special tokens take the spaces after them. A file says so only by its name.
        is_phi = bool(re.search("(?i)phi-?3", metadata.get("general.name", "")))
        self._tokenizer.add_tokens(
            [
                AddedToken(
                    token,
                    rstrip=is_phi and token not in ("<unk>", "<s>", "<|endoftext|>"),
                    normalized=False,
                    special=kind == CONTROL,
                )
                for token, kind in zip(self._tokens, kinds, strict=True)
                if token and kind in (UNKNOWN, CONTROL, USER_DEFINED)
            ]
        )
        ends = (own.get(f"{name}_token_id") for name in ("eos", "eot", "eom"))
        self.endings = {*ends, *map(numbers.get, _LAST_TOKENS.split())} - {None}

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
        if first is None or not self._own["add_bos_token"]:
            return tokens
        return tokens if tokens[:1] == [first] else [first, *tokens]

    def encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text).ids)

    def text(self, tokens: Iterable[int]) -> Iterator[str]:
        return streamed(self._tokenizer, tokens)


def streamed(tokenizer: Tokenizer, tokens: Iterable[int]) -> Iterator[str]:
    """The text of tokens as they come. One may be part of a character."""
    stream = decoders.DecodeStream(skip_special_tokens=True)
    return (stream.step(tokenizer, token) or "" for token in tokens)


def _of_bytes(own: dict[str, Any], numbers: dict[str, int]) -> Tokenizer:
    """GPT-2's kind, which lists its merges. Fills in the defaults of `own`."""
    if (name := own.get("pre", "default")) not in CUTS:
        raise ValueError(f"the pre-tokenizer {name!r} is none of {', '.join(CUTS)}")
    # These take a word that is a token as it is.
    is_greedy = CUTS[name] in ([_LLAMA3], [_TEKKEN])
    own.setdefault("add_bos_token", is_greedy)
    pairs = (merge.partition(" ")[::2] for merge in own.get("merges", ()))
    merges = [(a, b) for a, b in pairs if a + b in numbers]
    tokenizer = Tokenizer(models.BPE(numbers, merges, ignore_merges=is_greedy))
    cuts = [Split(Regex(cut), "isolated") for cut in CUTS[name]]
    spelling = ByteLevel(add_prefix_space=False, use_regex=False)
    tokenizer.pre_tokenizer = Sequence([*cuts, spelling])
    tokenizer.decoder = decoders.ByteLevel()
    return tokenizer


def _of_scores(own: dict[str, Any], numbers: dict[str, int]) -> Tokenizer:
    """SentencePiece's kind, where any two tokens join into a third, the best scored first."""
    own |= {"bos_token_id": 1, "eos_token_id": 2, "add_bos_token": True} | own
    ranked = sorted(numbers, key=lambda token: -own["scores"][numbers[token]])
    merges = [
        (token[:cut], token[cut:])
        for token in ranked
        for cut in range(len(token) - 1, 0, -1)
        if token[:cut] in numbers and token[cut:] in numbers
    ]
    tokenizer = Tokenizer(models.BPE(numbers, merges, byte_fallback=True))
    lead = [normalizers.Prepend(" ")] * own.get("add_space_prefix", True)
    spelling = normalizers.Replace(" ", _SPACE)
    tokenizer.normalizer = normalizers.Sequence([*lead, spelling])
    spaces = decoders.Replace(_SPACE, " ")
    tokenizer.decoder = decoders.Sequence([spaces, decoders.ByteFallback()])
    return tokenizer

"""Races examples/llama.py against llama.cpp, on the same GGUF files and two threads.

It needs the `llama-cpp` extra, which builds llama.cpp for this CPU.
"""

import argparse
import importlib
import math
import pydoc_data.topics
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

KINDS = "Q8_0", "Q4_0", "Q4_K_M"
THREADS, ROOM = 2, 512
PROMPT = "What is a compiler?"
TURNS, TOKENS = 7, 128
# Of Python's language reference, in runs of ROOM tokens.
SCORED_RUNS = 4


class Ours:
    def __init__(self, path: Path) -> None:
        sys.path.insert(0, str(Path(__file__).parents[1] / "examples"))
        import llama
        import llama_files

        import lanefuse as lf

        lf.set_num_threads(THREADS)
        weights, metadata, vocabulary = llama_files.open_model(str(path))
        self.vocabulary: Any = vocabulary
        self._model = llama.Llama(weights, metadata, ROOM)
        self.cache_bytes = sum(
            tensor.nbytes for pair in self._model.cache for tensor in pair
        )

    def restart(self) -> None:
        self._model.length = 0

    def logits(self, tokens: Sequence[int]) -> Any:
        return self._model.logits(tokens).numpy()


class Theirs:
    def __init__(self, path: Path, has_flash_attention: bool = True) -> None:
        import llama_cpp

        self._api = llama_cpp
        threads = {"n_threads": THREADS, "n_threads_batch": THREADS}
        self.model = llama_cpp.Llama(
            str(path),
            n_ctx=ROOM,
            flash_attn=has_flash_attention,
            verbose=False,
            **threads,
        )

    def restart(self) -> None:
        self._api.llama_memory_clear(self._api.llama_get_memory(self.model.ctx), False)

    def logits(self, tokens: Sequence[int]) -> Any:
        """Through its C interface, with none of the Python wrapper's copies."""
        api, context = self._api, self.model.ctx
        given = (api.llama_token * len(tokens))(*tokens)
        if api.llama_decode(context, api.llama_batch_get_one(given, len(tokens))):
            sys.exit("llama.cpp could not decode")
        scores = api.llama_get_logits_ith(context, -1)
        return np.ctypeslib.as_array(scores, [self.model.n_vocab()])


Engine = Ours | Theirs


def decoding_rate(engine: Engine, prompt: list[int]) -> float:
    engine.restart()
    scores, started = engine.logits(prompt), time.perf_counter()
    for _ in range(TOKENS):
        scores = engine.logits([int(scores.argmax())])
    return TOKENS / (time.perf_counter() - started)


def prompt_rate(engine: Engine, prompt: list[int]) -> float:
    engine.restart()
    started = time.perf_counter()
    engine.logits(prompt)
    return len(prompt) / (time.perf_counter() - started)


def perplexity(engine: Engine, tokens: list[int]) -> float:
    losses = []
    for start in range(0, SCORED_RUNS * ROOM, ROOM):
        engine.restart()
        for at in range(start, start + ROOM - 1):
            scores = engine.logits([tokens[at]]).astype(np.float64)
            scores -= scores.max()
            losses.append(np.log(np.exp(scores).sum()) - scores[tokens[at + 1]])
    return math.exp(statistics.fmean(losses))


def _in_turns(
    rate: Callable[[Engine, list[int]], float],
    engines: list[Engine],
    prompt: list[int],
    turns: int,
) -> str:
    """Ours, the better of llama.cpp's two settings, and the ratio. The first turn warms up."""
    rates = [[rate(engine, prompt) for engine in engines] for _ in range(1 + turns)][1:]
    ours, *others = map(statistics.median, zip(*rates, strict=True))
    return f"{ours:.0f}, {max(others):.0f} ({ours / max(others):.2f}×)"


def _in_own_process(engine: str, path: Path, prompt: list[int]) -> tuple[float, float]:
    """Seconds from its start to its first token, and the megabytes resident by its last."""
    command = [
        sys.executable,
        "-m",
        __spec__.name,
        *{"--avx2"} & {*sys.argv},
        "--alone",
        engine,
        str(path),
        *map(str, prompt),
    ]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        process.stdout.readline()
        return time.perf_counter() - started, float(process.stdout.readline())


def _run_alone(kind: str, path: str, *tokens: str) -> None:
    engine, prompt = (Ours if kind == "ours" else Theirs)(Path(path)), [
        *map(int, tokens)
    ]
    print(engine.logits(prompt).argmax(), flush=True)
    decoding_rate(engine, prompt)
    status = Path("/proc/self/status").read_text()
    print(int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6)


def _race(kind: str, path: Path) -> str:
    ours, theirs = Ours(path), Theirs(path)
    engines: list[Engine] = [ours, theirs, Theirs(path, has_flash_attention=False)]
    text = "\n".join(
        pydoc_data.topics.topics[topic] for topic in ("execmodel", "objects", "types")
    )
    prompt, tokens = ours.vocabulary.chat(PROMPT), ours.vocabulary.encode(text)
    if tokens != theirs.model.tokenize(text.encode(), add_bos=False):
        sys.exit("the tokenizers differ")
    decoding = _in_turns(decoding_rate, engines, prompt, TURNS)
    reading = _in_turns(prompt_rate, engines, tokens[: ROOM - 31], 3)
    quality = ", ".join(
        f"{perplexity(engine, tokens):.3f}" for engine in (ours, theirs)
    )
    # The first of ours fills the disk cache.
    _, mine, peers = (
        _in_own_process(side, path, prompt) for side in ("ours", "ours", "theirs")
    )
    stored = (path.stat().st_size + ours.cache_bytes) / 1e6
    starts, memory = (
        f"{mine[0]:.1f}, {peers[0]:.1f}",
        f"{mine[1] - stored:.0f}, {peers[1] - stored:.0f}",
    )
    return f"| {kind} | {decoding} | {reading} | {quality} | {starts} | {memory} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=KINDS)
    parser.add_argument("--alone", nargs="+", help=argparse.SUPPRESS)
    parser.add_argument(
        "--avx2",
        action="store_true",
        help="hold ours to AVX2, for a llama.cpp that is built so",
    )
    options = parser.parse_args()
    if options.avx2:
        importlib.import_module("benchmarks.races").hold_to_avx2()
    if options.alone:
        return _run_alone(*options.alone)

    import llama_cpp

    from .gguf_files import model_file

    paths = [*map(model_file, options.kinds)]
    print(
        f"llama-cpp-python {llama_cpp.__version__}: {llama_cpp.llama_print_system_info().decode()}"
    )
    print("Each cell has lanefuse's figure, and then llama.cpp's.\n")
    print(
        "| file | tokens a second | prompt tokens a second | perplexity | seconds to the first token "
        "| MB resident beyond the file and the KV cache |\n| --- | ---: | ---: | ---: | ---: | ---: |"
    )
    for kind, path in zip(options.kinds, paths, strict=True):
        print(_race(kind, path), flush=True)
    return None


if __name__ == "__main__":
    main()

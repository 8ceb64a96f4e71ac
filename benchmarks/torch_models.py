"""Times whole models in torch: eager, and compiled by Inductor and by lanefuse."""

import argparse
import importlib
import itertools
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from .timing import in_new_process

BACKENDS = "lanefuse", "inductor"
SECONDS = 10


class Workload(NamedTuple):
    model: str
    kind: str  # the class in transformers
    # From torch to the keywords of each call in a round.
    calls: Callable[[Any], list[dict[str, Any]]]
    trains: bool = False


def _text(torch: Any, *shape: int, **others: Any) -> dict[str, Any]:
    return {"input_ids": torch.randint(1000, 20_000, shape), **others}


def _padded(torch: Any, rows: int, length: int) -> dict[str, Any]:
    lengths = torch.linspace(length // 2, length, rows)[:, None]
    return _text(
        torch, rows, length, attention_mask=(torch.arange(length) < lengths).long()
    )


def _images(torch: Any, count: int) -> dict[str, Any]:
    return {"pixel_values": torch.randn(count, 3, 224, 224)}


_MINILM = "sentence-transformers/all-MiniLM-L6-v2"
# fmt: off
WORKLOADS = {
    "distilgpt2, 128 tokens": Workload("distilbert/distilgpt2", "AutoModelForCausalLM", lambda t: [_text(t, 1, 128, use_cache=False)]),
    "SmolLM2, 32 tokens": Workload("HuggingFaceTB/SmolLM2-135M-Instruct", "AutoModelForCausalLM", lambda t: [_text(t, 1, 32, use_cache=False)]),
    "MiniLM, four shapes": Workload(_MINILM, "AutoModel", lambda t: [_padded(t, *shape) for shape in ((4, 40), (7, 90), (3, 17), (9, 55))]),
    "ResNet-50, 2 images": Workload("microsoft/resnet-50", "AutoModelForImageClassification", lambda t: [_images(t, 2)]),
    "DINOv2-small, 1 image": Workload("facebook/dinov2-small", "AutoModel", lambda t: [_images(t, 1)]),
    "Whisper-tiny, 30 s": Workload("openai/whisper-tiny", "AutoModel", lambda t: [{"input_features": t.randn(1, 80, 3000), "decoder_input_ids": t.arange(100, 132)[None], "use_cache": False}]),
    "MiniLM, training": Workload(_MINILM, "AutoModel", lambda t: [_padded(t, 8, 64)], trains=True),
}
# fmt: on


class Timing(NamedTuple):
    first: float  # seconds, from empty caches
    later: float
    eager: float
    gap: float  # from eager's result, against its size


def loaded(name: str) -> tuple[Any, list[dict[str, Any]]]:
    """A model, and the keywords of each call in a round."""
    torch, transformers = map(importlib.import_module, ("torch", "transformers"))
    workload = WORKLOADS[name]
    torch.manual_seed(0)
    torch.set_grad_enabled(workload.trains)
    model = (
        getattr(transformers, workload.kind)
        .from_pretrained(workload.model, dtype=torch.float32)
        .eval()
    )
    return model, workload.calls(torch)


def prepared(name: str, backend: str) -> tuple[Any, Any, list[dict[str, Any]]]:
    """A step, eager and compiled, and what to call it with."""
    torch, workload = importlib.import_module("torch"), WORKLOADS[name]
    model, calls = loaded(name)

    def step(function: Any) -> Any:
        def run(keywords: dict[str, Any]) -> Any:
            result = function(**keywords)[0]
            if workload.trains:
                model.zero_grad()
                result.square().mean().backward()
            return result.detach()

        return run

    return (
        step(model),
        step(torch.compile(model, backend=backend, dynamic=len(calls) > 1)),
        calls,
    )


def measure(name: str, backend: str) -> Timing:
    with tempfile.TemporaryDirectory() as empty:
        os.environ["LANEFUSE_CACHE_DIR"] = os.environ["TORCHINDUCTOR_CACHE_DIR"] = empty
        eager, compiled, calls = prepared(name, backend)

        def seconds(step: Any, count: int | None = None) -> float:
            started = time.perf_counter()
            for call in calls[:count]:
                step(call)
            return time.perf_counter() - started

        seconds(eager)
        first = seconds(compiled, 1)
        for _ in range(3):
            seconds(compiled)
        # In turns, so that the machine's drift falls on both alike.
        end = time.perf_counter() + SECONDS
        rounds = itertools.takewhile(
            lambda _: time.perf_counter() < end, itertools.count()
        )
        turns = [(seconds(compiled), seconds(eager)) for _ in rounds]
        usual = statistics.median(theirs for _, theirs in turns)
        share = statistics.median(ours / theirs for ours, theirs in turns)
        expected = eager(calls[-1])
        gap = (compiled(calls[-1]) - expected).abs().max() / expected.abs().max()
        return Timing(first, share * usual, usual, float(gap))


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.torch_models", description=__doc__
    )
    parser.add_argument("--backends", nargs="+", choices=BACKENDS, default=BACKENDS)
    parser.add_argument("--only", default="", help="the models whose names hold this")
    options = parser.parse_args()
    titles = [
        f"{backend}{what}"
        for what in ("", ", first call")
        for backend in options.backends
    ]
    print(
        "Eager's milliseconds, each backend's speed-up over that, and its seconds to compile.\n"
    )
    print(
        f"| model | eager | {' | '.join(titles)} | error |\n| --- |"
        + " ---: |" * (len(titles) + 2)
    )
    leads = []
    for name in (title for title in WORKLOADS if options.only in title):
        runs = [in_new_process(measure, name, backend) for backend in options.backends]
        gains = [run.eager / run.later for run in runs]
        cells = [
            *(f"{gain:.2f}×" for gain in gains),
            *(f"{run.first:.1f}" for run in runs),
        ]
        print(
            f"| {name} | {runs[0].eager * 1e3:.0f} | {' | '.join(cells)} | {runs[0].gap:.0e} |",
            flush=True,
        )
        leads.append((gains[0] / gains[-1], runs[-1].first / runs[0].first))
    speed, sooner = map(statistics.geometric_mean, zip(*leads, strict=True))
    print(
        f"\nAgainst {options.backends[-1]}, by geometric mean: {speed:.2f}× as fast, and ready {sooner:.1f}× sooner."
    )


if __name__ == "__main__":
    main()

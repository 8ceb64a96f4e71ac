"""Fine-tunes distilgpt2 on a text, under torch.compile's lanefuse backend and with a fused AdamW.

With --compare it also does so in eager torch and under Inductor, each in a new process.
"""

import argparse
import importlib
import multiprocessing
import resource
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).parent
RATE, DECAY, BATCH, LENGTH = 5e-5, 0.01, 2, 64


class Run(NamedTuple):
    losses: list[float]
    seconds: list[float]
    peak_megabytes: float


def fused_adamw(parameters: list[Any]) -> Callable[[int], None]:
    """The op is one spec: examples/kernels/specs/adamw.yaml."""
    sys.path.append(str(HERE / "kernels"))
    adamw = importlib.import_module("llm_ops").adamw
    moments = [
        (tensor.new_zeros(tensor.shape), tensor.new_zeros(tensor.shape))
        for tensor in parameters
    ]

    def update(step: int) -> None:
        for parameter, (mean, square) in zip(parameters, moments, strict=True):
            adamw(
                parameter, parameter.grad, mean, square, step, RATE, weight_decay=DECAY
            )

    return update


def train(backend: str, options: argparse.Namespace) -> Run:
    torch, transformers = map(importlib.import_module, ("torch", "transformers"))
    model = transformers.AutoModelForCausalLM.from_pretrained(
        options.model, dtype=torch.float32
    )
    model.eval()  # which turns dropout off
    tokenizer = transformers.AutoTokenizer.from_pretrained(options.model)
    tokens = torch.tensor(tokenizer(options.text.read_text(), verbose=False).input_ids)
    parameters, random = [*model.parameters()], torch.Generator().manual_seed(0)

    def loss_of(batch: Any) -> Any:
        return model(batch, labels=batch, use_cache=False).loss

    forward = loss_of if backend == "eager" else torch.compile(loss_of, backend=backend)
    if backend == "lanefuse":
        update = fused_adamw(parameters)
    else:
        optimizer = torch.optim.AdamW(parameters, RATE, weight_decay=DECAY, fused=True)
        update = lambda _: optimizer.step()  # noqa: E731

    losses, seconds = [], []
    for step in range(1, options.steps + 1):
        starts = torch.randint(len(tokens) - LENGTH, (BATCH, 1), generator=random)
        started = time.perf_counter()
        loss = forward(tokens[starts + torch.arange(LENGTH)])
        loss.backward()
        with torch.no_grad():
            update(step)
        model.zero_grad()
        losses.append(loss.item())
        seconds.append(time.perf_counter() - started)
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return Run(
        losses, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--model", default="distilbert/distilgpt2", help="a name or a folder"
    )
    parser.add_argument("--text", type=Path, default=HERE.parent / "docs/internals.md")
    parser.add_argument("--steps", type=int, default=50)
    parser.add_argument("--compare", nargs="*", choices=["eager", "inductor"])
    options = parser.parse_args()
    peers = ["eager", "inductor"] if options.compare == [] else options.compare or []

    print(
        "| backend | first loss | last loss | gap | first step, s | later, ms | peak MB |"
    )
    print("| --- |" + " ---: |" * 6)
    reference = None
    for backend in [*peers, "lanefuse"]:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            losses, seconds, peak = process.submit(train, backend, options).result()
        reference = reference or losses
        gap = max(abs(a - b) for a, b in zip(losses, reference, strict=True))
        print(
            f"| {backend} | {losses[0]:.4f} | {losses[-1]:.4f} | {gap:.0e} | {seconds[0]:.1f} "
            f"| {statistics.median(seconds) * 1e3:.0f} | {peak:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()

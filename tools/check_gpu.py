"""Runs the tests and the benchmarks on a real GPU, the most telling first, until time is up.

It works in a bare checkout, given numpy, ml_dtypes, llvmlite, threadpoolctl, pytest,
hypothesis, torch and CuPy, and for Vulkan the `vulkan` package and a GLSL compiler. A missing
GPU is a failure. A missed speed target, or a part that there was no time for, is only reported.
"""

import argparse
import functools
import os
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
# Each process holds a context on the GPU, of some hundreds of megabytes.
MAX_JOBS = 16
NO_TESTS_COLLECTED, OUT_OF_TIME = 5, -signal.SIGKILL
# An interrupted pytest still reports its failures, unless it hangs in the driver.
STOPS = (0, signal.SIGINT), (5, signal.SIGKILL)
# A line of pytest's progress, which has a letter for each failure.
FAILED_PROGRESS = re.compile(r"[.sx]*[FE][.sxFE]*( |$)")


class Part(NamedTuple):
    # The name of the rig that is the hardware.
    stage: str
    title: str
    # For pytest, which runs the tests that take a rig; or else a benchmark's module.
    arguments: tuple[str, ...]

    @property
    def kind(self) -> str:
        return "tests" if self.arguments[0].startswith("tests") else "benchmark"


def _suite(names: str) -> tuple[str, ...]:
    return tuple(f"tests/suite/test_{name}.py" for name in names.split())


_NEWEST = _suite(
    "products attention carries windows gradients blocks llama formats scans indexing externals reductions rows"
)
_OTHERS = "tests/suite", *(f"--ignore={path}" for path in _NEWEST)
_GPU = "benchmarks.gpu", "--device=cuda", "--shapes"
_PRODUCTS = "benchmarks.products", "linear", "convolutions"
_ATTENTION = "benchmarks.attention", "attention", "window"
PARTS = (
    Part("cuda", "streams, graph capture and packages", ("tests/cuda",)),
    Part("cuda", "speed at 4096x12288", (*_GPU, "4096x12288")),
    Part("cuda", "products, attention, gradients, blocks and reductions", _NEWEST),
    Part("vulkan", "the same", ("tests/vulkan", *_NEWEST)),
    Part("cuda", "speed of products", (*_PRODUCTS, "--device=cuda")),
    Part("cuda", "speed of attention", (*_ATTENTION, "--device=cuda")),
    Part("cuda", "the other tests", _OTHERS),
    Part(
        "cuda", "speed at other shapes", (*_GPU, "256x1024", "4096x4096", "1000000x128")
    ),
    Part("vulkan", "speed", ("benchmarks.fusion", "--device=vulkan")),
    Part("vulkan", "speed of products", (*_PRODUCTS, "--device=vulkan")),
    Part("vulkan", "the other tests", _OTHERS),
)


class Check:
    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        self._saying = threading.Lock()
        self._deadline = time.monotonic() + 60 * options.minutes
        self.why_unusable = functools.cache(self._why_unusable)

    def say(self, text: str) -> None:
        with self._saying:  # Shards finish together when time runs out.
            print(text, flush=True)
            if self._options.out:
                with self._options.out.open("a", encoding="utf-8") as file:
                    print(text, file=file)

    def python(self, *arguments: str, is_shown: bool = False) -> tuple[int, list[str]]:
        """Its status and its lines. At the deadline it is stopped, with its children."""
        paths = [str(ROOT / "src"), *filter(None, [os.environ.get("PYTHONPATH")])]
        settings = {
            "PYTHONPATH": os.pathsep.join(paths),
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        }
        with subprocess.Popen(
            [sys.executable, "-u", *arguments],
            cwd=ROOT,
            env=os.environ | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        ) as process:
            left = self._deadline - time.monotonic()
            alarms = [
                threading.Timer(left + grace, os.killpg, (process.pid, stop))
                for grace, stop in STOPS
            ]
            for alarm in alarms:
                alarm.start()
            lines = []
            for line in process.stdout or ():
                lines.append(line.rstrip())
                if is_shown:
                    self.say(lines[-1])
            for alarm in alarms:
                alarm.cancel()
        is_late = process.returncode and time.monotonic() > self._deadline
        return OUT_OF_TIME if is_late else process.returncode, lines

    def outcome(self, part: Part) -> str:
        rig = self._options.rig or part.stage
        if time.monotonic() > self._deadline:
            return "no time"
        if reason := self.why_unusable(rig):
            return f"FAILED to open the device: {reason}"
        if part.kind == "benchmark":
            statuses = {self.python("-m", *part.arguments, is_shown=True)[0]}
        else:
            # Most of the time goes to the driver's compiler, so every core takes a share.
            with ThreadPoolExecutor(jobs := self._options.jobs) as pool:
                statuses = {
                    *pool.map(functools.partial(self._shard, part, rig), range(jobs))
                }
        if statuses - {0, NO_TESTS_COLLECTED, OUT_OF_TIME}:
            return "FAILED"
        return (
            "cut short"
            if OUT_OF_TIME in statuses
            else "passed" if 0 in statuses else "empty"
        )

    def _shard(self, part: Part, rig: str, index: int) -> int:
        status, lines = self.python(
            *("-m", "pytest", "-q", "--tb=short", "--maxfail=10", "-pno:cacheprovider"),
            *(f"--rigs={rig}", "--rigs-only", f"--shard={index}/{self._options.jobs}"),
            *("-k", self._options.keywords, *part.arguments),
        )
        if status == OUT_OF_TIME and any(map(FAILED_PROGRESS.match, lines)):
            status = 1
        is_fine = status in (0, NO_TESTS_COLLECTED)
        self.say("\n".join([f"shard {index}:", *lines[-is_fine:]]))
        return status

    def _why_unusable(self, rig: str) -> str | None:
        status, lines = self.python(
            "-c",
            f"from tests.support.rigs import RIGS\nwith RIGS[{rig!r}].open(): pass",
        )
        return lines[-1] if status not in (0, OUT_OF_TIME) else None


def main() -> int:
    stages = "cuda", "vulkan"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stages", nargs="+", choices=stages, default=stages)
    parser.add_argument("--only", choices=("tests", "benchmark"))
    parser.add_argument("--minutes", type=float, default=8)
    parser.add_argument(
        "--out", type=Path, help="a file to add each result to, as it comes"
    )
    parser.add_argument("--jobs", type=int, default=min(os.cpu_count() or 1, MAX_JOBS))
    parser.add_argument("-k", dest="keywords", default="", help="as for pytest")
    parser.add_argument("--rig", help="rehearse the tests on another rig")
    options = parser.parse_args()
    # A background job ignores this signal, and so would the children that it is to stop.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    check, outcomes = Check(options), []
    for part in PARTS:
        if part.stage in options.stages and options.only in (None, part.kind):
            started = time.monotonic()
            outcomes.append(check.outcome(part))
            check.say(
                f"{part.stage}, {part.title}: {outcomes[-1]} ({time.monotonic() - started:.0f} s)"
            )
    has_failed = any(outcome.startswith("FAILED") for outcome in outcomes)
    return 1 if has_failed or "passed" not in outcomes else 0


if __name__ == "__main__":
    sys.exit(main())

"""Times the patterns fused and op by op on one device, and prints Markdown."""

import argparse
import itertools
import statistics
import sys

import lanefuse as lf
from lanefuse.runtime.backends.devices import backend_for

from .patterns import DTYPES, PATTERNS, Functions, as_list, check
from .timing import Case, parse_shape, seconds_per_call

FUNCTIONS = Functions.of(lf)


def measure(case: Case) -> list[float]:
    """Seconds a call: op by op, and fused."""
    pattern = PATTERNS[case.pattern]
    inputs = pattern.inputs(case.shape, case.dtype)
    arguments = [
        value if isinstance(value, float) else lf.asarray(value) for value in inputs
    ]
    plain = pattern.build(FUNCTIONS)
    seconds = []
    for function in (plain, lf.fuse(plain)):
        results = as_list(function(*arguments))
        check(pattern, inputs, [result.numpy() for result in results], case.dtype)
        seconds.append(seconds_per_call(function, arguments, lf.sync))
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.fusion", description=__doc__)
    parser.add_argument("--device", default="vulkan")
    parser.add_argument("--dtypes", nargs="+", choices=DTYPES, default=DTYPES)
    parser.add_argument("--shape", type=parse_shape, default=(4096, 4096))
    options = parser.parse_args()
    try:
        lf.set_default_device(options.device)
    except lf.DeviceError as error:
        sys.exit(str(error))

    print(f"Milliseconds a call on {backend_for(lf.default_device()).description}.\n")
    print(
        "| pattern | dtype | op by op | fused | gain |\n| --- | --- | ---: | ---: | ---: |"
    )
    gains = []
    for dtype, pattern in itertools.product(options.dtypes, PATTERNS):
        plain, fused = measure(Case(pattern, options.shape, dtype))
        gains.append(plain / fused)
        print(
            f"| `{pattern}` | {dtype} | {plain * 1e3:.2f} | {fused * 1e3:.2f} | {gains[-1]:.2f}× |",
            flush=True,
        )
    print(f"\nGeometric mean: {statistics.geometric_mean(gains):.2f}×")


if __name__ == "__main__":
    main()

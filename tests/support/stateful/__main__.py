"""python -m tests.support.stateful FIRST COUNT [MODE ...]

Each seed gives one program. The modes take turns.
"""

import gc
import sys
import traceback
from collections import Counter

from . import ROTATION, check_program


def main(first, count, *chosen):
    names, counts, failures = chosen or ROTATION, Counter(), 0
    gc.set_threshold(50_000)  # tracing makes many tuples, and few cycles
    for seed in range(int(first), int(first) + int(count)):
        name = names[seed % len(names)]
        counts[name] += 1
        try:
            check_program(seed, name)
        except Exception as error:
            failures += 1
            print(*traceback.format_exception(error, limit=-3), sep="", flush=True)
    listed = ", ".join(f"{name} {number}" for name, number in sorted(counts.items()))
    print(f"{count} programs, {failures} failed: {listed}")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""python -m tests.support.differential FIRST COUNT [MODE ...]

A mode such as `export/40` takes one program in so many.
"""

import gc
import random
import sys
import traceback
from collections import Counter

from . import MODES, check_program


def main(first, count, *chosen):
    shares = [f"{text}/1".split("/")[:2] for text in chosen or MODES]
    counts = Counter()
    gc.set_threshold(50_000)  # tracing makes many tuples, and few cycles
    for seed in range(int(first), int(first) + int(count)):
        lot = random.Random(f"lot {seed}").random()
        try:
            counts.update(
                check_program(seed, [mode for mode, n in shares if lot * int(n) < 1])
            )
        except Exception as error:
            counts["failed"] += 1
            print(*traceback.format_exception(error, limit=-3, chain=False), flush=True)
    print(f"{count} programs:", ", ".join(f"{name} {n}" for name, n in counts.items()))
    return bool(counts["failed"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""Solve many random, mostly degenerate problems, and have the tests' oracle judge each answer.

./run dev python -m benchmarks.stress [COUNT] [FIRST_SEED]

Of every five problems, four are classifiers and one is a QP of another form.
"""

import sys
import time
from collections import Counter

from tests.core.oracle import judge
from tests.core.random_qps import judge_qp


def main(count=100_000, first=0):
    tally, slowest = Counter(), 0.0
    for seed in range(first, first + count):
        began = time.perf_counter()
        try:
            tally[judge(seed) if seed % 5 else judge_qp(seed)] += 1
        except Exception as fault:
            tally["any", "FAULT"] += 1
            print(f"seed {seed}: {fault!r}", flush=True)
        slowest = max(slowest, time.perf_counter() - began)
    for (settings, verdict), number in sorted(tally.items()):
        print(f"{settings:10} {verdict:16} {number:7}")
    print(f"slowest, with its checks: {slowest:.2f} s")
    return bool(tally["any", "FAULT"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

"""As `stress`, for QPs of every form that are large enough to reach block SMO and block pivots.

./run dev python -m benchmarks.stress_large [COUNT] [FIRST_SEED]
"""

import sys

from tests.core.large_qps import judge_large


def main(count=1000, first=0):
    faults = 0
    for seed in range(first, first + count):
        try:
            judge_large(seed)
        except Exception as fault:
            faults += 1
            print(f"seed {seed}: {fault!r}", flush=True)
    print(f"{count - faults} optimal, {faults} wrong or refused")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

"""As `benchmarks.stress`, for regression, the ν-SVM, the one-class SVM and typed kernels.

./run dev python -m benchmarks.stress_models [COUNT] [FIRST_SEED] [MODEL]…
"""

import sys
from collections import Counter

from tests.models.oracle import MODELS, judge


def main(count="20000", first="0", *models):
    faults = 0
    for model in models or MODELS:
        tally = Counter()
        for seed in range(int(first), int(first) + int(count)):
            try:
                tally[judge(model, seed)] += 1
            except Exception as fault:
                faults += 1
                print(f"{model}, seed {seed}: {fault!r}", flush=True)
        for (settings, verdict), number in sorted(tally.items()):
            print(f"{model:10} {settings:9} {verdict:16} {number:7}", flush=True)
    print(f"faults: {faults}")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

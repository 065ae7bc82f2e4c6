"""Give each reader COUNT damaged inputs, and have the tests' checks judge each outcome.

./run dev python -m benchmarks.fuzz [COUNT] [FIRST_SEED]
"""

import multiprocessing
import random
import resource
import sys
import time
import traceback
import warnings
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.formats.checks import READERS, judge


def fuzz(reader, seeds):
    warnings.simplefilter("error")
    tally, slowest, seen = Counter(), 0.0, set()
    for seed in seeds:
        given = READERS[reader][0](random.Random(seed))
        began = time.perf_counter()
        try:
            tally[judge(reader, given)] += 1
        except BaseException as fault:  # a panic in the workbook library is no Exception
            tally["fault"] += 1
            frames = traceback.extract_tb(fault.__traceback__)
            place = next(f for f in reversed(frames) if "site-packages" not in f.filename)
            if (where := f"{place.name}:{place.lineno}") not in seen:
                seen.add(where)
                print(f"{reader}, seed {seed}, {where}: {fault!a:.200}", flush=True)
        slowest = max(slowest, time.perf_counter() - began)
    return tally, slowest, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def main(count=2000, first=0):
    print("reader     loaded refused  faults  slowest, with its checks; peak memory", flush=True)
    faults = 0
    for reader in READERS:  # each in a process of its own, for its own peak memory
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            tally, slowest, peak = pool.submit(fuzz, reader, range(first, first + count)).result()
        counts = "".join(f"{tally[outcome]:8}" for outcome in ("loaded", "refused", "fault"))
        print(f"{reader:9}{counts}{slowest:7.2f} s{peak:5.0f} MB", flush=True)
        faults += tally["fault"]
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

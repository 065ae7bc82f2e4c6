"""Times svmgui beside its peers, in one run, with one thread each, and prints Markdown tables.

./run bench [solver] [scratch] [sweep] [scaling] [tuning] [models]
            [window] [features] [processes] [memory]
            [--size N]… [--seed S] [--shape clouds|moons] [--file FILE:GAMMA:C[:FEATURES]]…
            [--table FILE[:FEATURES]]…

`--file` is for `solver`, and `--table` for `tuning`.
"""

import argparse
import os

for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[variable] = "1"  # before NumPy is loaded, here and in child processes

PARTS = (
    *("solver", "scratch", "sweep", "scaling", "tuning", "models"),
    *("window", "features", "processes", "memory"),
)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--size", type=int, action="append", dest="sizes")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--shape", choices=("clouds", "moons"), default="clouds")
    parser.add_argument("--file", action="append", dest="files", default=[])
    parser.add_argument("--table", action="append", dest="tables", default=[])
    options = parser.parse_args()
    for part in options.parts or PARTS:
        __import__(f"benchmarks.{part}", fromlist=["run"]).run(options)
        print()


main()

"""python -m tests.benchmarks.draws [swiss] [rotating]

Each named module of this package has `cases()`, a list of `harness.Case`.
"""

import sys
from importlib import import_module

from tests.benchmarks.harness import networkx_seconds, our_seconds

MODULES = ("swiss", "rotating")


def peak_memory():
    if sys.platform == "win32":
        return "not measured on Windows"
    peak = import_module("resource").getrusage(0).ru_maxrss
    return f"{peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB"


def main(names):
    if not set(names) <= set(MODULES):
        sys.exit(f"Choose from: {', '.join(MODULES)}.")
    cases = [case for name in names for case in import_module(f"{__package__}.{name}").cases()]
    ours = [our_seconds(case) for case in cases]
    print(f"Peak memory of the process after all our draws, before networkx runs: {peak_memory()}")
    print(f"{'Round 7, CPU time':<32}{'ours':>10}{'networkx':>12}{'ratio':>8}")
    for case, seconds in zip(cases, ours, strict=True):
        theirs = networkx_seconds(case)
        ratio = f"{theirs / seconds:.0f}×" if seconds else "–"
        print(f"{case.name:<32}{seconds:>8.3f} s{theirs:>10.3f} s{ratio:>8}", flush=True)
    print("Every matching has the same total weight as networkx's.")


if __name__ == "__main__":
    main(sys.argv[1:] or MODULES)

"""Exact odds beside icepool and dyce, and `roll` beside d20: python -m benchmarks.odds"""

import hashlib
import importlib
import resource
import subprocess
import sys
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from benchmarks import cases

CASES = ("4d6kh3", "20d6kh10", "100d6", "10d10!", "criticals", "sweep", "chaos")
LIBRARIES = ("ours", "icepool", "dyce")


def fingerprint(distributions):
    """Digest the odds, so that counts and fractions of the same chances compare equal."""
    digest = hashlib.sha256()
    for each in distributions:
        whole = sum(ways for _, ways in each.items())
        chances = sorted((value, Fraction(ways, whole)) for value, ways in each.items() if ways)
        digest.update(repr(chances).encode())
    return digest.hexdigest()


def first_call(library, case):
    warnings.simplefilter("ignore")
    loaded = (
        importlib.import_module("aethertable").odds
        if library == "ours"
        else importlib.import_module(library)
    )
    run = getattr(cases, library)(loaded)[case]
    start = time.perf_counter()
    result = run()
    seconds = time.perf_counter() - start
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, fingerprint(result)


def cold(library, case):
    """Time a first call in a new process, so that nothing is cached. Importing is not timed."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(first_call, library, case).result()


def whole_process(*command):
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def main():
    print("| Case | Ours, ms | icepool | dyce | Faster peer ÷ ours |\n" + "|---" * 5 + "|")
    for case in CASES:
        rounds = [[cold(library, case) for library in LIBRARIES] for _ in range(7)]
        assert len({run[2] for each in rounds for run in each}) == 1, f"{case}: results differ"
        times = [median(run[0] for run in runs) for runs in zip(*rounds, strict=True)]
        ratio = min(times[1:]) / times[0]
        cells = " | ".join(f"{seconds * 1000:.2f}" for seconds in times)
        print(f"| {case} | {cells} | {ratio:.1f} |")

    (seconds, megabytes, result), peer = cold("ours", "1000d6"), cold("dyce", "1000d6")
    assert result == peer[2]
    print(f"\n1000d6: {seconds:.2f} s and {megabytes:.0f} MB; dyce {peer[0]:.1f} s")

    roll = (Path(sys.executable).with_name("aethertable"), "roll", "2d6")
    d20 = (sys.executable, "-c", "import d20; print(d20.roll('2d6'))")
    pairs = [(whole_process(*roll), whole_process(*d20)) for _ in range(21)]
    ours, theirs = map(median, zip(*pairs, strict=True))
    print(f"roll 2d6: {ours * 1000:.0f} ms; d20 {theirs * 1000:.0f} ms; {ours / theirs:.2f}×")


if __name__ == "__main__":
    main()

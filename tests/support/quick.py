"""What `make quick` leaves out: browsers, servers, subprocesses and most rounds of random input."""

import os

import pytest

IS_QUICK = os.environ.get("AETHERTABLE_TESTS") == "quick"


def skip_if_quick():
    """Skip the running test in a quick run. Call this before starting a server or a subprocess."""
    if IS_QUICK:
        pytest.skip("`make quick` starts no server and no subprocess.")


def rounds(count):
    """Return how many rounds of seeded random input to try: all, or a tenth in a quick run."""
    return max(1, count // 10) if IS_QUICK else count

"""What `make quick` leaves out: every server and browser, and most rounds of random input."""

import os

import pytest

IS_QUICK = os.environ.get("AETHERTABLE_TESTS") == "quick"


def skip_if_quick():
    """Skip the running test in a quick run. Whatever starts a server calls this first."""
    if IS_QUICK:
        pytest.skip("`make quick` starts no server.")


def rounds(count):
    """Return how many rounds of seeded random input to try: all, or a tenth in a quick run."""
    return max(1, count // 10) if IS_QUICK else count

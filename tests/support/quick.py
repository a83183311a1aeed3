"""How much a run tries.

`make quick` leaves out browsers, servers, subprocesses and most rounds of random input.
`make thorough` adds the rounds and the repeats that are too slow for `make test`.
"""

import os

import pytest

IS_QUICK = os.environ.get("AETHERTABLE_TESTS") == "quick"
IS_THOROUGH = os.environ.get("AETHERTABLE_TESTS") == "thorough"


def skip_if_quick():
    """Skip the running test in a quick run. Call this before starting a server or a subprocess."""
    if IS_QUICK:
        pytest.skip("`make quick` starts no server and no subprocess.")


def rounds(count, usually=None):
    """Return how many rounds of seeded random input to try: all, or a tenth in a quick run.

    A slow test can say how many it `usually` tries. Then only a thorough run tries them all.
    """
    if IS_QUICK:
        return max(1, count // 10)
    return count if IS_THOROUGH else usually or count


def share_of(items, case, among):
    """Deal the items out among a test's cases, and return one case's. A thorough run gets all."""
    return list(items) if IS_THOROUGH else list(items)[among.index(case) :: len(among)]

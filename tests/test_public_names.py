"""A program written against a release keeps working. Never regenerate a release's list."""

from pathlib import Path

import pytest

from tests.support.public_names import public_names

RELEASES = sorted((Path(__file__).parent / "released").glob("names-*.txt"))
# Leaving it out still means standard. It is None so that a Twist of Fate can tell it was left out.
RESTATED = {"python hoist.Cast defaults effect to 'standard'"}


def widened(name, now):
    bound, _, was = name.rpartition(" ")
    limits = (each.removeprefix(f"{bound} ") for each in now if each.startswith(f"{bound} "))
    return bound.endswith(" maxLength") and any(int(limit) > int(was) for limit in limits)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_every_released_name_is_still_there(release, sqlite):
    released = set(release.read_text("utf-8").splitlines())
    assert len(released) > 5_000
    now = public_names(sqlite)
    assert sorted(name for name in released - now - RESTATED if not widened(name, now)) == []

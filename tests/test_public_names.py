"""A program written against a release keeps working. Never regenerate a release's list."""

from pathlib import Path

import pytest

from tests.support.public_names import public_names

RELEASES = sorted((Path(__file__).parent / "released").glob("names-*.txt"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_every_released_name_is_still_there(release, sqlite):
    released = set(release.read_text("utf-8").splitlines())
    assert len(released) > 5_000
    assert sorted(released - public_names(sqlite)) == []

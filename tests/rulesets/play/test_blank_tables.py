"""A random table whose rows are a blank."""

import pytest

from aethertable import Refusal
from tests.support.samples.game_files import BLANKS

BODY = BLANKS.partition('"Warden"')[2]
STILL_BLANK = "Rot cannot be rolled until the GM fills in its rows from the book."


def test_rolling_it_is_refused(played):
    table = played(BODY)
    for attempt in (table, table.preview):
        with pytest.raises(Refusal, match=STILL_BLANK):
            attempt("rot")


def test_an_effect_passes_over_it_and_says_so(played):
    table = played(BODY)
    table("delve")
    assert STILL_BLANK in table.story()
    assert table.values()["Strain"] == 1


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('after = "Resist"', 'after = "Desist"', "There is no move “Desist”"),
        ("@Strain >= 7", "@Stain >= 7", "Nothing here is called “Stain”"),
        ("[random.Omen]", "[random.Breaking]", "Two blanks are called Breaking"),
    ],
)
def test_a_blank_is_checked(played, old, new, fault):
    with pytest.raises(Refusal, match=fault):
        played(BODY.replace(old, new))

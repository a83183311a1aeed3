from fractions import Fraction

import icepool
import pytest

from aethertable import odds
from tests.support.odds import fractions
from tests.support.tables import possible

OUTCOMES = ("fail-cost", "fail-advantage", "success-cost", "success-advantage")
BY_FACE = dict(zip(range(1, 7), (OUTCOMES[place] for place in (0, 1, 1, 2, 2, 3)), strict=True))


@pytest.mark.parametrize(("pool", "ways"), [(0, (11, 16, 8, 1)), (2, (1, 8, 16, 11))])
def test_the_worked_odds(pool, ways):
    expected = {key: Fraction(each, 36) for key, each in zip(OUTCOMES, ways, strict=True)}
    assert odds("wands", "roll", pool=pool) == {"outcome": expected}


@pytest.mark.parametrize("pool", range(-1, 11))
def test_the_odds_equal_icepools(pool):
    die = icepool.d6.highest(pool) if pool > 0 else icepool.d6.lowest(2)
    assert odds("wands", "roll", pool=pool)["outcome"] == fractions(die.map(BY_FACE))


def test_the_preview_counts_a_push_and_help(one_shot):
    one_shot.play("help", character="Bram", to="Vex")
    preview = one_shot.preview("roll", character="Vex", action="sneak", push=True)
    (figure,) = preview["odds"].values()
    assert min(figure.values()) == Fraction(1, 6**4)


def test_a_career_of_sure_marks_ends_at_fifty_stress():
    def story(heists):
        given = {"habit": "work", "rolls": 0, "marks": 5, "stress": 40}
        return possible(odds("wands", "career", heists=heists, **given)["story"])

    assert story(1) == {"goes-on": 1}
    assert story(2) == {"stress": 1}

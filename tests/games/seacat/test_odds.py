from fractions import Fraction
from itertools import product

import pytest
from icepool import d, d20

from aethertable import odds
from tests.support.odds import fractions
from tests.support.tables import possible

ROWS = {1: "1", 3: "2-3", 7: "4-7", 11: "8-11", 15: "12-15", 99: "16+"}


def corruption(die, bonus, price, ties, naturals):
    def read(face):
        if naturals == "on" and face in (1, 20):
            return "unharmed" if face == 20 else "corrupted"
        return "unharmed" if face + bonus + (ties == "succeed") > price else "corrupted"

    return fractions(die.map(read))


@pytest.mark.parametrize("ties", ["fail", "succeed"])
@pytest.mark.parametrize("naturals", ["on", "off"])
def test_casting_equals_icepool(ties, naturals):
    dice = {-1: d20.lowest(2), 0: d20, 1: d20.highest(2)}
    both = (False, True)
    for power, cost, level, bonus, unskilled, dangerous in product(
        (1, 2, 3, 6), (1, 2), range(4), (0, 3), both, both
    ):
        price = power * cost * (1 + unskilled)
        expected = {"unharmed": 1}
        if unskilled or dangerous or level < power:
            expected = corruption(dice[(level > power) - unskilled], bonus, price, ties, naturals)
        given = {"power": power, "magic_cost": cost, "level": level, "bonus": bonus}
        settings = {"ties": ties, "naturals": naturals}
        ours = odds(
            "seacat", "cast", settings=settings, unskilled=unskilled, dangerous=dangerous, **given
        )
        assert (ours["price"], possible(ours["corruption"])) == ({price: 1}, expected)


@pytest.mark.parametrize("ties", ["fail", "succeed"])
@pytest.mark.parametrize("naturals", ["on", "off"])
@pytest.mark.parametrize("bonus", range(-6, 9, 2))
def test_hacking_equals_icepool(ties, naturals, bonus):
    def row(face):
        if naturals == "on" and face in (1, 20):
            return "1" if face == 1 else "16+"
        return next(name for top, name in ROWS.items() if face + bonus <= top)

    ours = odds("seacat", "hack", settings={"ties": ties, "naturals": naturals}, bonus=bonus)
    assert possible(ours["row"]) == fractions(d20.map(row))


def test_the_forecast_of_two_tries_equals_a_sum_by_hand():
    # At +0: 5 faces work, 3 bar, 8 fail, and 4 give [+] on the second try.
    works = (
        Fraction(5, 20)
        + Fraction(8, 20) * Fraction(5, 20)
        + Fraction(4, 20) * (1 - Fraction(15, 20) ** 2)
    )
    assert odds("seacat", "hacking", bonus=0, tries=2)["result"]["works"] == works


def test_one_try_takes_2d4_weeks():
    assert odds("seacat", "hacking", tries=1)["weeks"] == fractions(2 @ d(4))

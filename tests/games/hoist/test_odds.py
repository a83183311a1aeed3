from itertools import product

import icepool
import pytest
from icepool import d6

from aethertable import odds
from tests.support.odds import fractions
from tests.support.tables import possible

CRITICAL = "critical"


def best(count):
    """The die that is read, and whether it is a critical."""
    if count <= 0:
        return d6.lowest(2).map(lambda face: (face, False))
    top = d6.pool(count).highest(2).expand()
    return top.map(lambda faces: (max(faces), faces == (6, 6)), star=False)


def against(reading, attribute):
    if reading == "bonus":
        return best(2).map(lambda face, critical: (face + attribute, critical), star=True)
    return best(attribute + 2 * (reading == "pool"))


def stress(cost, payment, roll):
    if payment == "accept":
        return icepool.Die([cost])
    if payment == "resist":
        return roll.map(lambda face, critical: 1 if critical else max(1, cost - face), star=True)
    return roll.map(
        lambda face, _: 0 if face >= 6 else (cost + 1) // 2 if face >= 4 else cost, star=True
    )


@pytest.mark.parametrize("channel", range(1, 6))
def test_the_outcome_equals_icepools(channel):
    def named(face, critical):
        return (
            CRITICAL
            if critical
            else "success"
            if face == 6
            else "partial"
            if face > 3
            else "failure"
        )

    ours = odds("hoist", "cast", spell="brass", channel=channel)["outcome"]
    assert possible(ours) == fractions(best(channel).map(named, star=True))


@pytest.mark.parametrize("reading", ["pool", "bonus", "attribute"])
@pytest.mark.parametrize("payment", ["accept", "resist", "pass-living", "pass-object"])
def test_the_stress_equals_icepools_for_every_sheet_and_setting(reading, payment):
    spells = [
        ("wavebinder", "brass", 2),
        ("navigator", "silver", 4),
        ("wavebinder", "gold", 6),
        ("navigator", "gate", 6),
        ("surgeon", "resurrection", 10),
        ("wavebinder", "teleport", 12),
    ]
    others = product(["anyone", "by-profession"], ["always", "on-complication"])
    for (profession, spell, cost), wits, (special, mark) in product(spells, range(6), others):
        settings = {"resist-dice": reading, "special-spells": special, "drain-mark": mark}
        sheet = {"profession": profession, "channel": 2, "wits": wits, "willpower": 5 - wits}
        ours = odds("hoist", "cast", settings=settings, spell=spell, payment=payment, **sheet)
        roll = against(reading, wits if payment == "resist" else 5 - wits)
        assert possible(ours["stress"]) == fractions(stress(cost, payment, roll))

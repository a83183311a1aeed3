from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from icepool import d, d6

from aethertable import Refusal, odds, roll
from aethertable.dice.notation import parse
from aethertable.dice.rolling import roll_expression
from aethertable.dice.sources import DiceNeeded, Thrower
from tests.support.peers import fractions


def mean(text):
    return sum(total * chance for total, chance in odds(text)["total"].items())


def by_rolling_every_face(text):
    """The odds of the code that rolls, found by giving it every sequence of faces."""
    expression, found, paths = parse(text), Counter(), [((), Fraction(1))]
    while paths:
        faces, chance = paths.pop()
        try:
            found[roll_expression(Thrower(faces, None), expression).value] += chance
        except DiceNeeded as needed:
            sides = range(needed.first, needed.first + needed.sides)
            paths += [((*faces, face), chance / needed.sides) for face in sides]
    return dict(found)


def made_up(chance):
    def pool():
        modifiers = chance.sample(["kh2", "kl", "dl1", "dh1", "ro1", "ro>2"], chance.randint(0, 2))
        dice = f"{chance.randint(1, 3)}d{chance.choice('33F')}"
        return "".join([dice, *modifiers, chance.choice(["", "", ">=1"])])

    text = chance.choice(["{}", "-{}", "({}+1)/2", "{}*1d2", "1d4-{}"]).format(pool())
    return text + (
        chance.choice([" [+]", " [-]"]) if "ro" not in text and chance.random() < 0.3 else ""
    )


@pytest.mark.parametrize("seed", range(8))
def test_rolling_and_odds_agree(seed):
    chance, checked = Random(seed), 0
    while checked < 12:
        text = made_up(chance)
        try:
            ours = odds(text)["total"]
        except Refusal:
            continue
        assert ours == by_rolling_every_face(text), text
        checked += 1


@pytest.mark.parametrize(
    "text", ["1d3!", "2d2!", "2d2!kh2", "2d2!dl1", "2d2kh1!", "2d2!>=2", "1d3ro1!", "2d2!kl1>=2"]
)
def test_explosions_stop_at_the_same_depth_in_play_and_odds(text):
    assert odds(text)["total"] == by_rolling_every_face(text)


def test_keeping_equals_brute_force():
    counts = Counter(sum(sorted(faces)[1:]) for faces in product(range(1, 7), repeat=4))
    assert odds("4d6kh3")["total"] == {
        total: Fraction(ways, 6**4) for total, ways in counts.items()
    }


@pytest.mark.parametrize(
    ("text", "peer"),
    [
        ("20d6kh10", lambda: d6.highest(20, 10)),
        ("100d6", lambda: 100 @ d6),
        ("3d10!", lambda: 3 @ d(10).explode(depth=20)),
        ("3d6rr<3", lambda: 3 @ d6.reroll([1, 2], depth="inf")),
        ("8d6>=5", lambda: 8 @ d6.map(lambda face: int(face >= 5))),
        ("7d8dl2dh1", lambda: d(8).pool(7)[2:-1].sum()),
    ],
)
def test_the_odds_equal_icepools(text, peer):
    assert odds(text)["total"] == fractions(peer())


@pytest.mark.parametrize(
    ("text", "expected"),
    [("2d20k1", Fraction(553, 40)), ("2d6ro<3", Fraction(25, 3)), ("1000d6", 3500)],
)
def test_known_means(text, expected):
    assert mean(text) == expected


def test_the_budget_admits_sixty_d20_keeping_thirty():
    assert odds("60d20kh30")["total"][30] == Fraction(1, 20**60)


@pytest.mark.parametrize(
    "text", ["1000d10000", "1000d6" + "kh999" * 30, "500d100!"], ids=lambda text: text[:12]
)
def test_past_the_budget_a_simulation_is_offered(text):
    with pytest.raises(Refusal) as caught:
        odds(text)
    assert (caught.value.code, caught.value.remedy) == ("too-much-work", "simulate")


def test_a_seed_repeats_a_roll():
    assert roll("20d20", seed=4) == roll("20d20", seed=4) != roll("20d20", seed=5)

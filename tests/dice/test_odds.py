from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest
from icepool import d, d6

from aethertable import Refusal, odds, roll
from aethertable.dice.expressions.rolls import results_of
from aethertable.dice.notation.parser import parse
from aethertable.dice.odds import Odds, chain, odds_of, walk
from aethertable.dice.readers import highest
from aethertable.dice.sources import DiceNeeded, Thrower
from tests.support.odds import fractions
from tests.support.quick import rounds
from tests.support.samples.dice_text import well_formed


def mean(text):
    return sum(total * chance for total, chance in odds(text)["total"].items())


def by_rolling_every_face(text, most=100_000):
    """The odds of the code that rolls, found by giving it every sequence of faces, if few."""
    expression, paths = parse(text), [((), Fraction(1))]
    totals, successes = Counter(), Counter()
    for tried in range(most):
        # Each path that waits takes at least one more try.
        if tried + len(paths) > most:
            break
        faces, chance = paths.pop()
        try:
            results = list(results_of(Thrower(faces, None), expression))
        except DiceNeeded as needed:
            sides = range(needed.first, needed.first + needed.sides)
            paths += [((*faces, face), chance / needed.sides) for face in sides]
            continue
        totals[sum(each.total for each in results)] += chance
        successes[sum(bool(each.success) for each in results)] += chance
        if not paths:
            has_target = any(each.success is not None for each in results)
            return {"total": totals} | ({"successes": successes} if has_target else {})
    return None


@pytest.mark.parametrize("seed", range(8))
def test_rolling_and_odds_agree(seed):
    chance, checked = Random(seed), 0
    while checked < rounds(25, usually=8):
        text = well_formed(chance)
        with suppress(Refusal):
            if "rr" not in text and (counted := by_rolling_every_face(text, most=500)):
                assert odds(text) == counted, text
                checked += 1


@pytest.mark.parametrize(
    "text",
    [
        *("1d3!", "2d2!", "2d2!kh2", "2d2!dl1", "2d2kh1!", "2d2!>=2", "1d3ro1!", "2d2!kl1>=2"),
        *("1d3!!", "2d2!!kh1", "2d2kl1!!", "2d2!!=2>=4", "1d3!!max7", "1d3min2!", "1d2!min2"),
        *("1d2!!ro1", "1d3!max2kh2", "1d3!=3>=2f1"),
    ],
)
def test_explosions_stop_at_the_same_depth_in_play_and_odds(text):
    assert odds(text) == by_rolling_every_face(text)


@pytest.mark.parametrize(
    ("text", "dice", "rule"),
    [
        ("d66", (6, 6), lambda tens, units: 10 * tens + units),
        ("3d6min3max5", (6, 6, 6), lambda *faces: sum(min(max(f, 3), 5) for f in faces)),
        ("3d10>=8f1", (10, 10, 10), lambda *faces: sum(f >= 8 for f in faces) - faces.count(1)),
        ("(1d3)d4", (3, 4, 4, 4), lambda count, *faces: sum(faces[:count])),
        ("2x (1d6+4), 1d4", (6, 6, 4), lambda a, b, c: a + b + c + 8),
        ("ceil(1d8/3+1d4/2)", (8, 4), lambda a, b: -(-(2 * a + 3 * b) // 6)),
        ("round(1d8/4)", (8,), lambda a: (a + 2) // 4),
        ("abs(1d6-1d8) + min(1d4, 2)", (6, 8, 4), lambda a, b, c: abs(a - b) + min(c, 2)),
        ("d20+3 adv", (20, 20), lambda a, b: max(a, b) + 3),
    ],
)
def test_each_form_equals_counting_faces(text, dice, rule):
    counts = Counter(rule(*faces) for faces in product(*(range(1, sides + 1) for sides in dice)))
    assert odds(text)["total"] == {total: Fraction(n, prod(dice)) for total, n in counts.items()}


def test_a_target_has_its_own_figure():
    assert odds("2d6>=7")["successes"] == {0: Fraction(15, 36), 1: Fraction(21, 36)}
    assert odds("2x d20+3 vs 15")["successes"][2] == Fraction(9, 20) ** 2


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
        ("3d6!!kh2", lambda: d6.explode(depth=20).highest(3, 2)),
        ("(2d4)d6", lambda: (2 @ d(4)) @ d6),
        ("6x 4d6kh3", lambda: 6 @ d6.highest(4, 3)),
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
    "text",
    [
        "1000d10000",
        "1000d6" + "kh999" * 30,
        "500d100!",
        "(1d900)d100",
        "100x 10d1000",
        "floor(1d999/1d999)",
        "max(1d9999, 1d9999)",
    ],
    ids=lambda text: text[:12],
)
def test_past_the_budget_a_simulation_is_offered(text):
    with pytest.raises(Refusal) as caught:
        odds(text)
    assert (caught.value.code, caught.value.remedy) == ("too-much-work", "simulate")


def test_a_seed_repeats_a_roll():
    assert roll("20d20", seed=4) == roll("20d20", seed=4) != roll("20d20", seed=5)


@pytest.mark.parametrize(("start", "steps"), [(0, 0), (0, 1), (2, 7), (4, 30)])
def test_a_walk_equals_the_chain_that_it_is_quicker_than(start, steps):
    def step(dice, at):
        return min(max(at + dice.roll(1 + at % 2, 3, highest, "") * 2 - 5, 0), 4)

    onward = {at: odds_of(step, at) for at in range(5)}
    assert walk(start, onward, steps) == chain(Odds({start: 1}, 1), [step] * steps)

from fractions import Fraction
from itertools import product

import icepool
import pytest

from aethertable import odds
from tests.support.odds import fractions
from tests.support.tables import possible

TARGETS = {"simple": 3, "easy": 6, "normal": 9, "hard": 12, "grim": 15}


def by_counting_faces(target):
    target = max(3, target)
    middle = range(2, 20)
    faces = {
        "chaotic-failure": 1,
        "failure": sum(face < target for face in middle),
        "complication": sum(target <= face < target + 3 for face in middle),
        "success": sum(face >= target + 3 for face in middle),
        "orderly-success": 1,
    }
    return {key: Fraction(count, 20) for key, count in faces.items() if count}


@pytest.mark.parametrize(
    ("difficulty", "steps", "counts"),
    [
        ("simple", 0, (1, 3, 14)),
        ("easy", 0, (4, 3, 11)),
        ("normal", 0, (7, 3, 8)),
        ("hard", 0, (10, 3, 5)),
        ("grim", 0, (13, 3, 2)),
        ("grim", 1, (16, 2, 0)),
        ("grim", 2, (18, 0, 0)),
    ],
)
def test_the_full_table_of_rolls(difficulty, steps, counts):
    ours = odds("jacks", "roll", difficulty=difficulty, steps=steps)["outcome"]
    assert tuple(ours.get(key, 0) * 20 for key in ("failure", "complication", "success")) == counts


@pytest.mark.parametrize(("adjustments", "size"), [("step", 3), ("point", 1)])
def test_every_small_sheet_equals_a_count_of_faces(adjustments, size):
    def ours(move, **options):
        return possible(
            odds("jacks", move, settings={"adjustments": adjustments}, **options)["outcome"]
        )

    bases = [({"difficulty": name}, target) for name, target in TARGETS.items()]
    for (base, target), aether, mark in product(bases, range(-3, 4), range(-3, 4)):
        expected = by_counting_faces(target + size * (mark - aether))
        assert ours("roll", aether=aether, mark=mark, **base) == expected
    bases += [({"ability_level": level}, 15 + size * (level - 1)) for level in (1, 2, 3)]
    for (base, target), aether, chaos, specialised in product(
        bases, range(-3, 4), range(21), (False, True)
    ):
        expected = by_counting_faces(target - size * (aether + specialised + int((chaos - 10) / 2)))
        assert (
            ours("weave", aether=aether, chaos=chaos, specialised=specialised, **base) == expected
        )


@pytest.mark.parametrize("rolls", [0, 1, 12, 50])
def test_the_drift_equals_icepools(rolls):
    def step(chaos, face):
        return min(20, max(0, chaos + (face == 1) - (face == 20)))

    expected = icepool.map(step, icepool.Die([10]), icepool.d20, repeat=rolls)
    assert possible(odds("jacks", "drift", rolls=rolls)["chaos"]) == fractions(expected)

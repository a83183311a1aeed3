from math import inf

import pytest

from aethertable import Refusal
from aethertable.dice.bands import read_bands


@pytest.mark.parametrize(
    "typed",
    [
        "6-: Miss; 7-9: Weak hit; 10+: Strong hit",
        "10+: Strong hit\n7–9: Weak hit\n\n6−: Miss\n",
        "6 or less: Miss, 7 to 9: Weak hit, 10 or more: Strong hit;",
        "<=6 = Miss; 7..9 = Weak hit; >9 = Strong hit",
        "<7: Miss | 7 - 9: Weak hit | ≥10: Strong hit",
        "6- Miss\n7-9 Weak hit\n10+ Strong hit",
        "On a 10+, Strong hit\nOn a 7-9, Weak hit\nOn a 6-, Miss",
        "6- - Miss; 7-9 - Weak hit; 10+ - Strong hit",
    ],
)
def test_bands_as_people_write_them(typed):
    assert read_bands(typed) == ((-inf, 6, "Miss"), (7, 9, "Weak hit"), (10, inf, "Strong hit"))


def test_words_keep_their_own_signs_and_numbers():
    assert read_bands("-4--1: Ouch; take 2, or 3; 0: 1 — “even”; +1+: Fine") == (
        (-4, -1, "Ouch; take 2, or 3"),
        (0, 0, "1 — “even”"),
        (1, inf, "Fine"),
    )


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("7-: Miss; 7-9: Hit", "7 or less and 7 to 9 overlap"),
        ("3+: a; 9: b", "overlap"),
        ("9-7: Hit", "backwards"),
        ("Miss; 7+: Hit", "not “Miss”"),
        ("7-9:", "Write bands"),
        ("\n".join(f"{n}: x" for n in range(101)), "100 bands"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_wrong_is_named(typed, saying):
    with pytest.raises(Refusal, match=saying):
        read_bands(typed)

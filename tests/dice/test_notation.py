from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aethertable import Refusal, odds, roll
from aethertable.dice.expressions.figures import exact
from aethertable.dice.expressions.sums import Budget
from aethertable.dice.notation.parser import parse
from tests.support.quick import rounds
from tests.support.samples.dice_text import thrown_together, well_formed


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6", [3, 4], 7),
        ("D20", [20], 20),
        ("d%", [100], 100),
        ("4dF", [-1, 0, 1, 1], 1),
        ("2*3/2", [], 3),
        ("-7/2", [], -4),
        ("(1d4 + 1) × 2", [3], 8),
        ("1d20−2", [10], 8),
        ("2 - -1d6", [5], 7),
        ("4d6kh3", [1, 2, 3, 4], 9),
        ("4d6k3", [1, 2, 3, 4], 9),
        ("4d6dl1", [1, 2, 3, 4], 9),
        ("4d6d1", [1, 2, 3, 4], 9),
        ("4d6dh1", [1, 2, 3, 4], 6),
        ("2d20kl", [20, 3], 3),
        ("3d10!", [10, 10, 3, 4, 5], 32),
        ("3d10!>=9", [9, 1, 1, 10, 2], 23),
        ("1d2!", [2] * 21, 42),
        ("2d6ro<3", [1, 5, 2], 7),
        ("1d6rr1", [1, 1, 4], 4),
        ("1d6rr1rr2", [2, 1, 2, 5], 5),
        ("6d6>=5", [1, 2, 3, 4, 5, 6], 2),
        ("6d6<3", [1, 2, 3, 4, 5, 6], 2),
        ("d20+3 [+]", [4, 15], 18),
        ("2d8 [-]", [8, 1, 4, 4], 8),
    ],
)
def test_each_form(text, faces, total):
    assert roll(text, dice=faces).total == total


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("1d20 please", "please"),
        ("1d20+0 to hit", "to hit"),
        ("1d20 # 2 damage", "2 damage"),
        ("1d20 damage", "damage"),
    ],
)
def test_trailing_words_are_a_label(text, label):
    rolled = roll(text, dice=[7])
    assert (rolled.total, rolled.label) == (7, label)


def test_a_result_shows_dropped_dice_and_how_it_was_read():
    rolled = roll("4d6kh3", dice=[3, 1, 6, 4])
    assert (rolled.rolls[0].faces, rolled.rolls[0].dropped) == ((3, 1, 6, 4), (1,))
    assert "highest 3" in rolled.reading


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("d1!", "explode"),
        ("1d6rr<7", "reroll"),
        ("1d6/0", "zero"),
        ("1d6r1", "ro.*rr"),
        ("4d6kj3", "character 5"),
        ("2d6 7", "character 5"),
        ("(2d6", "bracket"),
        ("1001d6", "1,000"),
        ("1d10001", "10,000"),
        ("1000000d1000000", "1,000|10,000"),
        ("(" * 21 + "1" + ")" * 21, "20"),
        ("(" * 1000 + "1" + ")" * 1000, "500"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_cause(text, saying):
    for attempt in (roll, odds):
        with pytest.raises(Refusal, match=saying):
            attempt(text)


@pytest.mark.parametrize("faces", [[1], [1, 2, 3], [1, 7]])
def test_real_dice_must_fit(faces):
    with pytest.raises(Refusal):
        roll("2d6", dice=faces)


@settings(derandomize=True, database=None, max_examples=rounds(300), deadline=None)
@given(st.text(max_size=20))
def test_any_text_gives_a_total_or_our_own_refusal(text):
    for typed in (text, f"2d6 {text}", f"2d6[{text}]"):
        with suppress(Refusal):
            assert type(roll(typed, seed=1).total) is int


def odds_if_quick(text):
    with suppress(Refusal):
        return exact(parse(text), Budget(20_000))


@pytest.mark.parametrize("seed", range(4))
def test_a_reading_parses_back_to_the_same_roll_and_the_same_odds(seed):
    chance, read = Random(seed), 0
    for _ in range(rounds(1_000, usually=400)):
        text = chance.choice([well_formed, thrown_together, thrown_together])(chance)
        try:
            rolled = roll(text, seed=1)
        except Refusal:
            continue
        again, read = roll(rolled.reading, seed=1), read + 1
        assert (again.total, again.reading) == (rolled.total, rolled.reading), text
        assert odds_if_quick(rolled.reading) == odds_if_quick(text), text
    assert read > rounds(250, usually=100)


def test_a_reading_is_taken_however_long_it_has_grown():
    reading = roll("+".join(["d6!"] * 125)).reading
    assert len(reading) > 2_000 and roll(reading).reading == reading
    with pytest.raises(Refusal, match="500"):
        roll(reading + " + d6")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("(1, 1)", "Separate rolls go outside any brackets"),
        ("(1d6; 1d8)", "Separate rolls go outside any brackets"),
        ("(1 1)", "Put +, -, * or / before this"),
        ("15 // 2", "Write one / to divide"),
        ("2d6 + * 3", "should come before this sign"),
    ],
)
def test_a_slip_among_signs_and_brackets_is_told_as_what_it_is(typed, cause):
    with pytest.raises(Refusal) as refused:
        parse(typed)
    assert cause in refused.value.message

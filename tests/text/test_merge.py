from random import Random

import pytest

from aethertable.text.merge import merged
from tests.support.quick import rounds


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "both"),
    [
        ("a\nb\nc", "A\nb\nc", "a\nb\nC", "A\nb\nC"),
        ("a\nb", "A\nb", "a\nB", "A\nB"),
        ("a", "a\nb", "a\nc", "a\nb\nc"),
        ("", "b", "c", "b\nc"),
        ("a\nb\nc", "a\nc", "a\nb\nc\nd", "a\nc\nd"),
        ("a\nb\nc", "a\nc", "a\nB\nc", "a\nB\nc"),
        ("A tall, sly fence.", "A short, sly fence.", "A tall, sly spy.", "A short, sly spy."),
        (
            "Top\nShe is tall.",
            "Top\nShe is short.",
            "Top\nShe is old.",
            "Top\nShe is short.\nShe is old.",
        ),
        ("a\nb", "a\nX", "a\nX", "a\nX"),
        ("a", "a\n```\nx\n```", "a\n```\ny\n```", "a\n```\nx\n```\n```\ny\n```"),
        ("a", "a\ntorch", "a\ntorch\ntorch", "a\ntorch\ntorch"),
    ],
)
def test_neither_edit_is_lost(base, theirs, mine, both):
    assert merged(base, theirs, mine) == both


def test_every_new_word_of_either_edit_survives():
    chance = Random(1)

    def edited(lines, mark):
        lines = [line.split(" ") for line in lines]
        for number in range(chance.randint(1, 3)):
            words = chance.choice(lines)
            at = chance.randint(0, len(words))
            words[at : at + chance.randint(0, 2)] = [f"{mark}{number}" + chance.choice(["", "\n"])]
        return "\n".join(map(" ".join, lines))

    for _ in range(rounds(2_000)):
        lines = [" ".join(chance.choices("abc", k=4)) for _ in range(chance.randint(1, 5))]
        theirs, mine = edited(lines, "T"), edited(lines, "M")
        both = merged("\n".join(lines), theirs, mine)
        assert all(word in both for word in f"{theirs} {mine}".split() if word[0] in "TM")


@pytest.mark.parametrize("between", [" ", "\n"])
def test_edits_far_apart_in_a_long_text_both_land_in_place(between):
    base = between.join(f"w{number}" for number in range(5_000))
    theirs, mine = f"First{between}{base}{between}last", base.replace("w2500", "middle")
    assert merged(base, theirs, mine) == theirs.replace("w2500", "middle")

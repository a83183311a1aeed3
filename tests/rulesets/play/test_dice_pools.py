"""Rolls whose dice depend on an option."""

import pytest

POOLS = """
[moves.Shoot]
options.Need = { kind = "number", least = 0, most = 12 }
dice.Hits = "3d10>=@Need"
then = [{ say = "{@Hits} hits" }]

[moves.Volley]
options.Size = { kind = "number", least = 4, most = 12 }
dice.Hits = "3d@Size>=8"
dice.Made = "3d@{Size} total >= 8"
then = [{ say = "{@Hits} hits, made {@Made}" }]

[moves.Check]
options.Edge = { kind = "flag" }
dice.Roll = "(1 + @Edge)d20kh1"
then = [{ say = "It is {@Roll}" }]
"""


@pytest.mark.parametrize(("need", "hits"), [(0, 3), (8, 2), (10, 1), (11, 0)])
def test_dice_are_counted_even_if_none_can_meet_the_named_target(played, need, hits):
    table = played(POOLS)
    table("shoot", need=need, dice=[10, 8, 3])
    assert f"{hits} hits" in " ".join(table.story())


@pytest.mark.parametrize(("size", "top", "hits"), [(6, 6, 0), (8, 8, 2)])
def test_a_roll_means_the_same_whatever_the_size_of_its_dice(played, size, top, hits):
    table = played(POOLS)
    table("volley", size=size, dice=[top, top, 1] * 2)
    assert f"{hits} hits, made 1" in " ".join(table.story())


def test_a_flag_can_add_a_die_to_keep_the_higher_of(played):
    table = played(POOLS)
    table("check", edge=True, dice=[4, 17])
    assert "It is 17" in " ".join(table.story())
    table("check", dice=[4])
    assert "It is 4" in " ".join(table.story())

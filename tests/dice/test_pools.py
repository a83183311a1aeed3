import pytest

from aethertable.dice.pools import roll_pool
from aethertable.dice.sources import Thrower


@pytest.mark.parametrize(
    ("size", "criticals", "faces", "result", "dropped"),
    [
        (3, True, [2, 5, 4], (5, False), (0, 2)),
        (3, True, [6, 1, 6], (6, True), (1,)),
        (3, False, [6, 1, 6], (6, False), (1, 2)),
        (0, True, [6, 6], (6, False), (1,)),
        (-1, False, [6, 2], (2, False), (0,)),
    ],
)
def test_a_pool_is_read_by_its_highest_die(size, criticals, faces, result, dropped):
    dice = Thrower(faces)
    assert roll_pool(dice, size, criticals=criticals) == result
    assert dice.rolls[0].dropped == dropped

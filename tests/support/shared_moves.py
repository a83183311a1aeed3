"""Most moves are the same in every game, so a slow check of each form need not repeat them."""

from aethertable.games import GAMES
from tests.support.quick import share_of


def moves_to_check(game):
    """Name a built-in game's own moves, and its share of those that every game has."""
    shared = [
        name
        for name, move in game.moves.items()
        if all(
            each.moves.get(name) is move and move not in each.own_moves for each in GAMES.values()
        )
    ]
    dealt = share_of(sorted(shared), game.key, among=list(GAMES))
    return [name for name in game.moves if name in dealt or name not in shared]

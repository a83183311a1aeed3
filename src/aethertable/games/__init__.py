"""The games that a table can play. A new game is added to `_PACKAGES`."""

from aethertable.engine.game import Game
from aethertable.games import hoist, jacks, seacat, wands
from aethertable.games import open as open_table
from aethertable.refusal import Refusal
from aethertable.text.names import plain_spelling
from aethertable.text.phrases import listed, quoted

_PACKAGES = (wands, hoist, jacks, seacat, open_table)
GAMES: dict[str, Game] = {package.GAME.key: package.GAME for package in _PACKAGES}


def game_called(name: object) -> Game:
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    typed = plain_spelling(str(name)[:200])
    for game in GAMES.values():
        if typed in (game.key, plain_spelling(game.title)):
            return game
    raise Refusal("not-found", f"The game must be {listed(list(GAMES), 'or')}, not {quoted(name)}.")

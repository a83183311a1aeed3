"""The games that ship. Each is a file, and the built-in ones stand on a core of Python too."""

from collections.abc import Iterator, Mapping
from functools import cache

from aethertable.engine.game import Game
from aethertable.engine.model.records import Ruleset
from aethertable.games import hoist, jacks, seacat, wands
from aethertable.games import open as open_table
from aethertable.refusal import Refusal
from aethertable.rulesets.files import read_game
from aethertable.rulesets.games import game_with
from aethertable.rulesets.shipped import FILE_GAMES, OPEN, shipped_text, shipped_titles
from aethertable.text.names import plain_spelling
from aethertable.text.phrases import listed, quoted

_PACKAGES = (wands, hoist, jacks, seacat, open_table)
CORES: dict[str, Game] = {package.CORE.key: package.CORE for package in _PACKAGES}
"""The Python of the built-in games, with their records. Every game file stands on one of them."""


class _BuiltInGames(Mapping[str, Game]):
    """A game's file is read only when the game is asked for, so that a command starts quickly."""

    def __getitem__(self, key: str) -> Game:
        return CORES[key].as_shipped

    def __contains__(self, key: object) -> bool:
        return key in CORES

    def __iter__(self) -> Iterator[str]:
        return iter(CORES)

    def __len__(self) -> int:
        return len(CORES)


GAMES: Mapping[str, Game] = _BuiltInGames()
"""The built-in games, each with the file that it ships with."""
KEYS = (*(key for key in GAMES if key != OPEN), *FILE_GAMES, OPEN)
"""The key of every game that ships, in the order in which they are offered."""


def shipped_game(key: str) -> Game:
    return GAMES.get(key) or _file_game(key)


@cache
def _file_game(key: str) -> Game:
    return game_with(CORES[OPEN], Ruleset(text=shipped_text(key), game=key))


def shipped_games() -> dict[str, Game]:
    return {key: shipped_game(key) for key in KEYS}


def base_game(key: str) -> Game | None:
    """The core whose records a stored table has. Its log holds the rest of its rules."""
    return CORES.get(OPEN if key in FILE_GAMES else key)


def titles() -> dict[str, str]:
    """Each shipped game's title, by its key."""
    return {key: game.title for key, game in CORES.items()} | shipped_titles()


def shipped_key(name: object) -> str | None:
    """The key of the game that has this key or title, however it was typed."""
    if isinstance(name, str) and name in KEYS:
        return name
    typed = plain_spelling(str(name)[:200])
    names = titles().items()
    return next((key for key, title in names if typed in map(plain_spelling, (key, title))), None)


def game_called(name: object) -> Game:
    if key := shipped_key(name):
        return shipped_game(key)
    raise Refusal("not-found", f"The game must be {listed(KEYS, 'or')}, not {quoted(name)}.")


def game_in_file(text: str) -> Game:
    """Read a game file. Raises `BadGameFile`, a refusal that lists every mistake."""
    return read_game(text, CORES)

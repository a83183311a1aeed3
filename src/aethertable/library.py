"""The Python API: a table in memory, game files, free dice and odds."""

import os
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from random import Random, SystemRandom
from typing import Any

import msgspec
from msgspec.structs import asdict

from aethertable.dice.expressions.figures import exact
from aethertable.dice.free_rolls import Rolled, roll_text
from aethertable.dice.notation.parser import parse
from aethertable.engine.model.options import decode, options_of
from aethertable.engine.model.records import Seat
from aethertable.engine.rules.moves import Move
from aethertable.engine.table.seen import SeenTable
from aethertable.features.seats.new_table import decide_join, new_table
from aethertable.game_files import GameOrFile, game_or_file, names_a_file, read_game_file
from aethertable.games import game_in_file, shipped_games
from aethertable.present.notebook import search
from aethertable.present.replies import sheets
from aethertable.present.replies.games import game_summary
from aethertable.present.replies.log import entry_view, log_view
from aethertable.present.replies.table import preview_view, table_view
from aethertable.present.story.filters import StoryFilter
from aethertable.present.story.recap import recap
from aethertable.present.table import views
from aethertable.refusal import Refusal
from aethertable.reports import downloads
from aethertable.rulesets.reading.mistakes import BadGameFile, Mistake
from aethertable.rulesets.saving.saved_games import SavedGame, save_game
from aethertable.rulesets.starter import file_of
from aethertable.text.files import read_text
from aethertable.value import as_json_data, tag_of


class Table:
    """A table of any game, with no server and no database.

    `game` is a game that ships, or the path of a game file. `game_file` is a file's text instead.

    `seat` is a player's name. Without it, a move is made by whichever seat it needs, and nothing is
    hidden. With a `seed`, the same moves always roll the same dice.

    A journal, a notebook or a character's file leaves secrets out, and says so. `secrets=True` adds
    the secrets that the seat may see.
    """

    def __init__(
        self,
        game: GameOrFile = "open",
        name: str = "A table",
        *,
        game_file: str | None = None,
        player: str = "Player",
        settings: Mapping[str, object] | None = None,
        seed: int | None = None,
    ) -> None:
        rules = game_or_file(game) if game_file is None else game_in_file(game_file)
        self._table = new_table(rules, name, player, settings or {}, _chance(seed))

    def join(self, player: str) -> None:
        """Add a seat for a player."""
        self._table.append(decide_join(self._table, player))

    def play(
        self, move: Move | str, /, *, seat: str | None = None, **options: object
    ) -> dict[str, Any]:
        """Make a move, by object or name, and return its entry. `dice=[6, 2]` gives the faces."""
        actor = self._seat(seat)
        entry = self._table.decide(self._decoded(move, options), actor)
        self._table.append(entry)
        seen = SeenTable(self._table, actor).entry(entry.seq)
        return _as_dict(entry_view(self._table.game, seen))

    def preview(
        self, move: Move | str, /, *, seat: str | None = None, **options: object
    ) -> dict[str, Any]:
        """Return a move's price, warnings and odds, without making the move."""
        preview = self._table.preview(self._decoded(move, options), self._seat(seat))
        chances = {
            chart.title: {bar.label: bar.chance for bar in chart.bars} for chart in preview.charts
        }
        return _as_dict(preview_view(preview)) | {"odds": chances}

    def view(self, seat: str | None = None) -> dict[str, Any]:
        """Return the sheets and the open questions."""
        return _as_dict(table_view(self._seen_by(seat)))

    def moves(self, seat: str | None = None) -> list[str]:
        """Return the names of the moves that a seat may make."""
        return views.open_moves(self._seen_by(seat))

    def log(
        self, seat: str | None = None, *, only: str | None = None, character: str | None = None
    ) -> list[dict[str, Any]]:
        """Return the entries: all, `only` the "story" or "rolls", or those about a `character`."""
        table = self._seen_by(seat)
        wanted = StoryFilter.typed(table.state, only, character)
        return [_as_dict(each) for each in log_view(table, wanted=wanted)]

    def search(self, words: str, seat: str | None = None) -> dict[str, Any]:
        """Find the cards, characters and entries that contain all of the words."""
        return _as_dict(search.results_of(search.search(self._seen_by(seat), words)))

    def recap(self, seat: str | None = None) -> dict[str, Any]:
        """Return where things stand, and what has changed since the seat's last evening began."""
        return _as_dict(recap(self._seen_by(seat)))

    def card(self, name: str, seat: str | None = None) -> dict[str, Any]:
        """Return one card, with all of its text."""
        return _as_dict(sheets.whole_card(self._seen_by(seat), name))

    def journal(
        self, seat: str | None = None, *, mechanics: bool = True, secrets: bool = False
    ) -> str:
        """Return the story so far, in Markdown."""
        return downloads.journal(self._seen_by(seat), secrets, mechanics).read().decode()

    def export_notebook(self, seat: str | None = None, *, secrets: bool = False) -> bytes:
        """Return the cards and the journal as a zip, which the move `import-cards` takes."""
        return downloads.notebook(self._seen_by(seat), secrets).read()

    def picture(self, name: str, seat: str | None = None) -> bytes:
        """Return the picture of a character or a card, as WebP."""
        return sheets.picture_of(self._seen_by(seat), name)

    def export_character(self, name: str, seat: str | None = None, *, secrets: bool = False) -> str:
        """Return a character's file, which the move `import-character` takes."""
        return downloads.character(self._seen_by(seat), name, secrets).read().decode()

    def game_file(self) -> str:
        """Return the file that the table plays by. An open table gives a start for one."""
        return file_of(self._table.game)

    def save_as_game(self, title: str = "") -> SavedGame:
        """Return a game file of the table's rules, fields and saved rolls, and what is in it."""
        return save_game(self._seen_by(None), title)

    def _seat(self, player: str | None) -> Seat | None:
        return None if player is None else self._table.state.seat(player)

    def _seen_by(self, player: str | None) -> SeenTable:
        return SeenTable(self._table, self._seat(player))

    def _decoded(self, move: Move | str, options: Mapping[str, object]) -> Move:
        game = self._table.game
        if isinstance(move, str):
            return game.decode({**_with_files_read(game.move(move), options), "move": move})
        name = tag_of(type(move))
        if not any(
            issubclass(e.moves.get(name, Move), type(move)) for e in (game, game.as_shipped)
        ):
            raise Refusal("invalid", f"That {name} is not a move of {game.title}.")
        # Building a move checks nothing, so it goes through the decoder like any other.
        usual = {name: each.default for name, each in options_of(type(move)).items()}
        typed = {
            key: value for key, value in asdict(move).items() if value != usual.get(key, value)
        }
        return game.decode({**typed, **options, "move": name})


def _with_files_read(kind: type[Move], given: Mapping[str, object]) -> dict[str, object]:
    """An option that takes a file's text also takes the file's path."""
    read = dict(given)
    for name, option in options_of(kind).items():
        if (ending := option.spec.from_file) and (path := _as_path(given.get(name), ending)):
            read[name] = read_text(path, option.longest, ending)
    return read


def _as_path(value: object, ending: str) -> Path | None:
    if isinstance(value, str):
        return Path(value) if "\n" not in value and value.lower().endswith(f".{ending}") else None
    return Path(value) if isinstance(value, os.PathLike) else None


def list_games() -> list[dict[str, str]]:
    """Return the key, the title and the credits of each game that ships."""
    return [game_summary(game) for game in shipped_games().values()]


def game_file(game: str, /) -> str:
    """Return a shipped game's file. The open table gives a start for a game of your own."""
    return file_of(game_or_file(game))


def check(path: GameOrFile | None = None, /, *, game_file: str = "") -> list[Mistake]:
    """Return every mistake in a game file, given by its path or its text. Each has a `line`."""
    try:
        game_in_file(game_file if path is None else read_game_file(path))
    except BadGameFile as bad:
        return list(bad.mistakes)
    return []


def roll(expression: str, *, dice: Sequence[int] | None = None, seed: int | None = None) -> Rolled:
    """Roll free dice, or total the faces of real ones."""
    faces = None if dice is None else options_of(Move)["dice"].check(dice)
    return roll_text(expression, faces, _chance(seed))


def odds(
    subject: GameOrFile,
    move: str | None = None,
    /,
    *,
    settings: Mapping[str, object] | None = None,
    **options: object,
) -> dict[str, dict[Any, Fraction]]:
    """Return each figure's exact odds: `odds("2d6")`, or `odds("wands", "roll", pool=2)`."""
    if move is None:
        if names_a_file(subject):
            raise Refusal("invalid", "Say which of the file's moves to give the odds of.")
        if options or settings:
            raise Refusal("invalid", "Options and settings go with a game and one of its moves.")
        figures = exact(parse(str(subject)))
    else:
        game = game_or_file(subject)
        query = decode(game.query(move).asked_with(options), options, f"the odds of {move}")
        figures = query.figures(game.settings_for(type(query), settings or {}))
    return {name: figure.in_order() for name, figure in figures.items()}


def _chance(seed: int | None) -> Random:
    return SystemRandom() if seed is None else Random(seed)


def _as_dict(reply: msgspec.Struct) -> dict[str, Any]:
    data: dict[str, Any] = as_json_data(reply)
    return data

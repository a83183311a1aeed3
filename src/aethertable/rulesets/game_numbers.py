"""The numbers of a built-in game that are no fields, and that its file can read and change."""

from functools import cache, partial
from typing import Any

from aethertable.engine.game import Game
from aethertable.engine.model.options import Option, options_of
from aethertable.engine.model.records import Character, Record
from aethertable.engine.model.state import State
from aethertable.engine.rules.numbers import GameNumber
from aethertable.engine.rules.turn import Turn
from aethertable.features.common.counters import add_to
from aethertable.rulesets.language.keys import key_of


@cache
def numbers_of(game: Game) -> dict[str, GameNumber]:
    """The numbers on a character's sheet, and those for which the game has rules of its own."""
    blank = game.character(name="", owner="")
    options = {each.label: each for each in options_of(game.character).values()}
    numbers = [_built_in(name, options.get(name)) for name in blank.numbers(game.start())]
    every = (_bounded(each, options.get(each.name)) for each in (*numbers, *game.numbers))
    return {key_of(each.name): each for each in every}


def _bounded(number: GameNumber, option: Option | None) -> GameNumber:
    return number._replace(least=option.spec.least, most=option.spec.most) if option else number


def _built_in(name: str, option: Option | None) -> GameNumber:
    def read(state: State, character: Character) -> int:
        return character.numbers(state).get(name, 0)

    def sources(state: State, character: Character) -> list[Record]:
        return list(character.sources_of(state, name))

    return GameNumber(name, read, partial(_add_to, option.name) if option else None, sources)


def _add_to(attribute: str, turn: Turn, character: Any, amount: int) -> None:
    add_to(turn, character, **{attribute: amount})

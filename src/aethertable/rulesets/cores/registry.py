"""Making a core, and finding the rules that a table plays on it."""

import re
from collections.abc import Collection
from typing import Any

from aethertable.engine.game import Game
from aethertable.engine.model.records import Record, Ruleset, Settings
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.rulesets.catalogue import shared_features
from aethertable.rulesets.model import Rules
from aethertable.rulesets.reading.rules import rules_of
from aethertable.rulesets.shipped import top_of

_CORES: dict[type[Record], Game] = {}
"""Each core, by its kind of settings. Every table has one such record, which tells its core."""


def core(key: str, **parts: Any) -> Game:
    """Make a game out of Python rules. Its title and its credit are those of its shipped file."""
    top = top_of(key)
    game = Game(
        key=key,
        title=top["title"],
        blurb=top["blurb"],
        credit=" ".join(top["credit"].split()),
        gm_title=top["gm"] or None,
        make_features=shared_features,
        **parts,
    )
    _CORES[game.settings] = game
    return game


def core_of(state: State) -> Game:
    return _CORES[type(state.the(Settings))]


def rules_in(state: State) -> Rules:
    """The rules that a table of a built-in game plays by."""
    return rules_of(core_of(state), state.the(Ruleset))


def move_class(game: Game, name: str, among: Collection[str]) -> type[Move]:
    """The class of a move, such as MarkStress, for the `__getattr__` of a game's package.

    It is made from the game's file, which is read only if someone asks for a class.
    """
    if name not in among:
        raise AttributeError(f"{game.title} has no class {name}")
    return game.as_shipped.moves[re.sub(r"\B(?=[A-Z])", "-", name).lower()]

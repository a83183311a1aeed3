"""The open table: no rules of its own, and every tool, for any other game."""

from aethertable.engine.game import Game
from aethertable.engine.model.records import Settings
from aethertable.games.open.characters import Anyone, CreateCharacter
from aethertable.games.open.example import TOUR
from aethertable.games.open.screens import SCREENS
from aethertable.rulesets.catalogue import shared_features

__all__ = ["CreateCharacter"]

CORE = Game(
    key="open",
    title="An open table",
    blurb="Play any other game: build its sheets from counters, clocks, lists and saved rolls.",
    credit="The open table's example is our own.",
    gm_title="GM",
    character=Anyone,
    settings=Settings,
    make_features=shared_features,
    example=TOUR,
    screens=SCREENS,
)

"""The open table: no rules of its own, and every tool, for any other game."""

from aethertable.engine.game import Game
from aethertable.engine.model.records import Settings
from aethertable.engine.ui.forms import Form
from aethertable.engine.ui.screens import Screens
from aethertable.features.catalogue import shared_features
from aethertable.games.open.characters import Anyone, CreateCharacter, sheet
from aethertable.games.open.example import NIGHT_POST
from aethertable.games.open.screens.guide import guide
from aethertable.games.open.screens.reference import RULES

__all__ = ["CreateCharacter"]

GAME = Game(
    key="open",
    title="An open table",
    blurb="Play any other game: build its sheets from counters, clocks, lists and saved rolls.",
    credit="The open table's example, The Night Post, is our own.",
    gm_title="GM",
    character=Anyone,
    settings=Settings,
    own_moves=(CreateCharacter,),
    make_features=shared_features,
    example=NIGHT_POST,
    screens=Screens(
        forms=(Form(CreateCharacter, "New character", verb="Create", rule="open"),),
        sheet=sheet,
        guide=guide,
        reference=RULES,
    ),
)

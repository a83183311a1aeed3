"""Hoist the Colors, by Kummer Wolfe: pirates who pay for magic in Stress."""

from aethertable.engine.game import Game
from aethertable.engine.ui.screens import Screens
from aethertable.features.catalogue import shared_features
from aethertable.features.talk.moves import Scene
from aethertable.games.hoist.cast_questions import QUESTIONS
from aethertable.games.hoist.characters import (
    Adjust,
    CorrectSailor,
    CreateCharacter,
    HoistSettings,
    Sailor,
)
from aethertable.games.hoist.odds import CastOdds, RollOdds
from aethertable.games.hoist.rolls import Roll, RollAttribute
from aethertable.games.hoist.screens.forms import FORMS
from aethertable.games.hoist.screens.guide import guide
from aethertable.games.hoist.screens.reference import RULES
from aethertable.games.hoist.screens.sheets import board, sheet
from aethertable.games.hoist.ship import AddShip
from aethertable.games.hoist.spellcasting import Cast, Consumed
from aethertable.games.hoist.upgrades import UPGRADES

__all__ = ["Cast", "CreateCharacter", "Roll"]

GAME = Game(
    key="hoist",
    title="Hoist the Colors",
    blurb="Pirates channel the Etherwave, and someone always pays for it. With a GM.",
    credit="Hoist the Colors is by Kummer Wolfe. Its dice come from Blades in the Dark by John"
    " Harper (One Seven Design), used under CC BY 3.0.",
    gm_title="GM",
    character=Sailor,
    settings=HoistSettings,
    records=(*QUESTIONS.values(), Consumed),
    own_moves=(CreateCharacter, Cast, Roll, RollAttribute, Adjust, AddShip),
    make_features=shared_features,
    correction=CorrectSailor,
    ready_made=(
        (
            "A Wavebinder",
            CreateCharacter(
                name="Isaura",
                profession="wavebinder",
                channel=3,
                wits=2,
                willpower=1,
                study=2,
                sway=1,
                twists=1,
            ),
        ),
        (
            "A Navigator",
            CreateCharacter(
                name="Teague",
                profession="navigator",
                channel=2,
                wits=1,
                grit=1,
                willpower=1,
                pilot=3,
                track=1,
                twists=1,
            ),
        ),
        (
            "A Surgeon",
            CreateCharacter(
                name="Doc Marrow",
                profession="surgeon",
                channel=2,
                wits=1,
                willpower=2,
                remedy=3,
                study=1,
                twists=1,
            ),
        ),
        (
            "A Corsair",
            CreateCharacter(
                name="Red Anouk",
                profession="corsair",
                channel=1,
                grit=2,
                wits=1,
                skirmish=3,
                command=2,
                twists=1,
            ),
        ),
    ),
    example=(AddShip(name="The Gull's Debt"), Scene(name="A sail on the horizon")),
    queries=(CastOdds, RollOdds),
    upgrades=UPGRADES,
    screens=Screens(
        forms=FORMS,
        sheet=sheet,
        board=board,
        guide=guide,
        reference=RULES,
    ),
)

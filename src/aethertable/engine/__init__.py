"""The in-memory table: moves, questions, seats, undo and views. It names no game and does no I/O.

A game imports what it needs from here.
"""

from aethertable.engine.display import (
    Bar,
    Chart,
    Item,
    Offer,
    Panel,
    Preview,
    Rating,
    Readings,
    Section,
    Track,
    facts,
    number_chart,
    offer,
    outcome_chart,
)
from aethertable.engine.editing import Edit, editor
from aethertable.engine.entries import Outcome
from aethertable.engine.game import Game, Query, rule
from aethertable.engine.moves import (
    CallableRoll,
    CharacterMove,
    Move,
    NewCharacter,
    Secret,
    character_names,
    other_characters,
    player_names,
)
from aethertable.engine.options import About, Name, Prose
from aethertable.engine.questions import Choice, Question
from aethertable.engine.state import Character, Named, Record, Seat, Settings, State
from aethertable.engine.talk import Scene
from aethertable.engine.turn import Turn
from aethertable.engine.views import fields

__all__ = [
    "About",
    "Bar",
    "CallableRoll",
    "Character",
    "CharacterMove",
    "Chart",
    "Choice",
    "Edit",
    "Game",
    "Item",
    "Move",
    "Name",
    "Named",
    "NewCharacter",
    "Offer",
    "Outcome",
    "Panel",
    "Preview",
    "Prose",
    "Query",
    "Question",
    "Rating",
    "Readings",
    "Record",
    "Scene",
    "Seat",
    "Secret",
    "Section",
    "Settings",
    "State",
    "Track",
    "Turn",
    "character_names",
    "editor",
    "facts",
    "fields",
    "number_chart",
    "offer",
    "other_characters",
    "outcome_chart",
    "player_names",
    "rule",
]

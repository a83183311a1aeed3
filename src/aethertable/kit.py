"""All that a game may use of the engine, the tools and the dice."""

from aethertable.dice.expressions import Expression
from aethertable.dice.notation import parse
from aethertable.dice.odds import Odds, chain, odds_of, percent
from aethertable.dice.readers import Best, best_of_pool, highest, lowest, total
from aethertable.dice.rolling import roll_expression
from aethertable.dice.sources import Dice
from aethertable.engine.display import (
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
    filled,
    number_chart,
    outcome_chart,
)
from aethertable.engine.entries import Outcome
from aethertable.engine.forms import Form, offer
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
from aethertable.engine.options import About, Name, decode, options_of, shared_options
from aethertable.engine.questions import Choice, Question
from aethertable.engine.state import Character, Named, Record, Seat, Settings, State, fields
from aethertable.engine.turn import Turn
from aethertable.tools.editing import Edit, editor
from aethertable.tools.forms import edit_form
from aethertable.tools.free_dice import Notation, preview_of_dice, tell_total
from aethertable.tools.talk import Scene
from aethertable.tools.toolset import table_tools

__all__ = [
    "About",
    "Best",
    "CallableRoll",
    "Character",
    "CharacterMove",
    "Chart",
    "Choice",
    "Dice",
    "Edit",
    "Expression",
    "Form",
    "Game",
    "Item",
    "Move",
    "Name",
    "Named",
    "NewCharacter",
    "Notation",
    "Odds",
    "Offer",
    "Outcome",
    "Panel",
    "Preview",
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
    "best_of_pool",
    "chain",
    "character_names",
    "decode",
    "edit_form",
    "editor",
    "facts",
    "fields",
    "filled",
    "highest",
    "lowest",
    "number_chart",
    "odds_of",
    "offer",
    "options_of",
    "other_characters",
    "outcome_chart",
    "parse",
    "percent",
    "player_names",
    "preview_of_dice",
    "roll_expression",
    "rule",
    "shared_options",
    "table_tools",
    "tell_total",
    "total",
]

"""All that a game may use of the engine, the tools and the dice."""

from aethertable.dice import walk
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
from aethertable.engine.entries import Entry, Outcome
from aethertable.engine.forms import Form, offer
from aethertable.engine.game import Game, Query, rule
from aethertable.engine.moves import (
    CHARACTERS,
    OTHER_CHARACTERS,
    PLAYERS,
    Addendum,
    CallableRoll,
    CharacterMove,
    Move,
    NewCharacter,
    Secret,
    on_sheet,
)
from aethertable.engine.options import (
    About,
    Lookup,
    Name,
    StoredCount,
    StoredId,
    StoredIds,
    StoredName,
    StoredText,
    decode,
    options_of,
    shared_options,
)
from aethertable.engine.questions import Choice, Question, remove_with_its_own, withdraw
from aethertable.engine.state import (
    Character,
    CharacterId,
    Named,
    Record,
    Refers,
    Seat,
    SeatId,
    Settings,
    State,
    fields,
    is_ref,
    match,
)
from aethertable.engine.stored import Stored, Upgrade, id_named, pin_name, waiting_move
from aethertable.engine.turn import Turn
from aethertable.engine.waiting import Waiting
from aethertable.tools.editing import Edit, editor
from aethertable.tools.forms import edit_form
from aethertable.tools.free_dice import Notation, preview_of_dice, tell_total
from aethertable.tools.talk import Scene
from aethertable.tools.toolset import table_tools

__all__ = [
    "CHARACTERS",
    "OTHER_CHARACTERS",
    "PLAYERS",
    "About",
    "Addendum",
    "Best",
    "CallableRoll",
    "Character",
    "CharacterId",
    "CharacterMove",
    "Chart",
    "Choice",
    "Dice",
    "Edit",
    "Entry",
    "Expression",
    "Form",
    "Game",
    "Item",
    "Lookup",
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
    "Refers",
    "Scene",
    "Seat",
    "SeatId",
    "Secret",
    "Section",
    "Settings",
    "State",
    "Stored",
    "StoredCount",
    "StoredId",
    "StoredIds",
    "StoredName",
    "StoredText",
    "Track",
    "Turn",
    "Upgrade",
    "Waiting",
    "best_of_pool",
    "chain",
    "decode",
    "edit_form",
    "editor",
    "facts",
    "fields",
    "filled",
    "highest",
    "id_named",
    "is_ref",
    "lowest",
    "match",
    "number_chart",
    "odds_of",
    "offer",
    "on_sheet",
    "options_of",
    "outcome_chart",
    "parse",
    "percent",
    "pin_name",
    "preview_of_dice",
    "remove_with_its_own",
    "roll_expression",
    "rule",
    "shared_options",
    "table_tools",
    "tell_total",
    "total",
    "waiting_move",
    "walk",
    "withdraw",
]

"""The form for a whole game file. Each of its groups is a chapter of the workshop."""

from aethertable.present.workshop.controls import (
    Fold,
    Lines,
    Number,
    Pick,
    PickLook,
    PickName,
    Sentence,
    Words,
)
from aethertable.present.workshop.forms import effects, moves, sheets
from aethertable.present.workshop.forms.common import RULE, entries_of, when
from aethertable.present.workshop.layouts import Group, Layout, Start
from aethertable.present.workshop.layouts import starting_as as starts
from aethertable.present.workshop.names import NUMBERS_OWN_KEYS
from aethertable.rulesets.shipped import THEMES

_NUMBER = Layout("number", (Number("value", "Value", empty="?", can_be_blank=True),), plain="value")
_NUMBERS = Layout(
    "group",
    (
        Sentence("about", "Description", fold="if empty"),
        RULE,
        *when("Its blanks first matter when", "From the start", "always"),
        PickName(
            "after", "Or after the move", menu=entries_of("moves"), empty="None", fold="always"
        ),
        Group("", "", _NUMBER, starts={"": starts(1)}, named=True, reserved=NUMBERS_OWN_KEYS),
    ),
)
_RULE = Layout(
    "rule",
    (
        Lines("printed", "As the rulebook has it", "One statement to a line."),
        Lines("borrowed", "Borrowed from another game", fold="if empty"),
        Lines("ruling", "Your own rulings"),
    ),
)
_LOOKS = {key: key.replace("-", " ").title() for key in THEMES}
_COLOURS = {
    "#8c1d2c": "Crimson",
    "#b4500f": "Rust",
    "#cc8800": "Amber",
    "#2f6b35": "Moss",
    "#0f6670": "Teal",
    "#23407a": "Navy",
    "#5b2f91": "Violet",
    "#2b2f36": "Slate",
}
_NUMBERED_TABLE = {"dice": "2d6", "rows": {"2-6": "A low result", "7-12": "A high result"}}
_READERS = {"player": "Players", "gm": "The GM"}
_STEP = Layout(
    "step",
    (
        Sentence("text", "Advice"),
        Pick("for", "For", labels=_READERS, empty="Everyone"),
        PickName("move", "Offers the move", menu=entries_of("moves"), empty="None"),
        *when("Shown when"),
        RULE,
    ),
)


def _pages(
    key: str, title: str, layout: Layout, hint: str, start: Start, fold: Fold = "never"
) -> Group:
    return Group(key, title, layout, hint, starts={"": start}, named=True, paged=True, fold=fold)


_CHAPTERS = (
    sheets.sections("character", "Character sheet", "Every character has these sections."),
    Group(
        "moves",
        "Moves",
        moves.MOVE,
        "A move is something that a player does: a roll, a choice, or both.",
        starts=moves.MOVE_STARTS,
        named=True,
        paged=True,
    ),
    _pages(
        "bands",
        "Outcome bands",
        Layout("set of bands", (effects.BANDS,)),
        "How the rolls that are built into this game are read.",
        starts({"outcomes": [{"text": "A new outcome"}]}),
        "if empty",
    ),
    _pages(
        "questions",
        "Questions",
        moves.QUESTION,
        "A question gives someone a choice. A move or a trigger asks it.",
        starts(effects.NEW_QUESTION),
    ),
    _pages(
        "triggers",
        "Triggers",
        moves.TRIGGER,
        "A trigger makes something happen by itself, as when a counter fills.",
        moves.new_trigger,
    ),
    Group(
        "random",
        "Random tables",
        moves.RANDOM_TABLE,
        "Each gets a button, and an effect can roll on it.",
        starts={
            "Rows that are equally likely": starts(effects.NEW_RANDOM_TABLE),
            "Rows for dice, such as 2-6": starts(_NUMBERED_TABLE),
        },
        named=True,
        paged=True,
    ),
    Group(
        "numbers",
        "Named numbers",
        _NUMBERS,
        "Limits and costs that the rules use by name. A ? is a blank, to fill in from your book.",
        starts={"": starts({})},
        named=True,
    ),
    sheets.sections("table", "Shared sheet", "The whole table shares these sections."),
    _pages(
        "cards",
        "Kinds of card",
        sheets.CARD,
        "Foes, factions and anything else in the notebook that has numbers of its own.",
        starts({"like": "foe"}),
    ),
    Group(
        "creation.rules",
        "Making characters",
        sheets.CREATION_RULE,
        "What a new character's numbers must be.",
        fold="always",
    ),
    _pages(
        "templates",
        "Templates",
        sheets.TEMPLATE,
        "A playbook or a class, with starting values and sections of its own.",
        starts({}),
        "always",
    ),
    _pages(
        "ready",
        "Ready-made characters",
        sheets.READY_MADE,
        "A player can take one of these in one tap.",
        starts({}),
        "always",
    ),
    _pages(
        "reference",
        "Rules pages",
        _RULE,
        "What players read when they look a rule up.",
        starts({"ruling": ["Write the rule here."]}),
        "always",
    ),
    Group(
        "guide",
        "The guide",
        _STEP,
        "Short advice on what to do next.",
        starts={"": starts({"text": "Say what you do."})},
        fold="always",
    ),
)

GAME = Layout(
    "game",
    (
        Words("title", "Name of the game"),
        Sentence("blurb", "What it is about"),
        Words("noun", "What a character is called", empty="character"),
        Words("gm", "What the GM is called", "Empty it for no GM.", empty="GM", can_be_empty=True),
        PickLook("look", "Look", part="theme", labels=_LOOKS, empty="Usual"),
        PickLook("look", "Page colour", part="colour", labels=_COLOURS, empty="Usual"),
        PickLook("look", "Accent colour", part="accent", labels=_COLOURS, empty="Usual"),
        Sentence("credit", "Who made it"),
        Words("licence", "Licence", fold="if empty"),
        Words("source", "Where to find it", fold="if empty"),
        *_CHAPTERS,
    ),
)

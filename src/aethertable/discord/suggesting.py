"""What Discord offers while a command is being typed. Each suggestion is a value and its label."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from aethertable.discord.actions import Draft
from aethertable.discord.drafts import fields_of, with_typed
from aethertable.discord.messages import MOST_PICKS
from aethertable.discord.text import width
from aethertable.discord.visits import Visit
from aethertable.engine.options import help_of
from aethertable.engine.seen import SeenTable
from aethertable.present import views
from aethertable.present.notebook import cards_listed
from aethertable.words import plain_spelling

Suggestions = list[tuple[str, str]]

_LONGEST_VALUE = 100
_LOOKED_THROUGH = 100
_HAVE_OTHER_WAYS = ("answer", "say")


def matching(among: Iterable[tuple[str, str]], typed: str) -> Suggestions:
    """Those that begin with what is typed come first."""
    begun = plain_spelling(typed)
    found = [
        (value, label)
        for value, label in among
        if all(word in plain_spelling(label) for word in begun.split())
        and width(value) <= _LONGEST_VALUE
    ]
    found.sort(key=lambda each: not plain_spelling(each[1]).startswith(begun))
    return found[:MOST_PICKS]


def before_the_hint(typed: str) -> str:
    """Once a picked suggestion is edited or pasted, Discord sends its label and not its value."""
    return typed.partition(":")[0]


def for_option(visit: Visit, move: str, option: str, given: Mapping[str, Any]) -> Suggestions:
    """What a form would offer, given the other options so far."""
    sitting = visit.sit()
    if move in ("undo", "redo"):
        return _entries(sitting.table, redoing=move == "redo")
    others = {name: value for name, value in given.items() if name != option}
    field = fields_of(sitting, with_typed(sitting, Draft({"move": move}), others)[0]).get(option)
    if field is None:
        return []
    picks = sorted(field.picks, key=lambda pick: pick[0] != field.value)
    return picks or [(each, each) for each in field.suggestions]


def _entries(table: SeenTable, redoing: bool) -> Suggestions:
    return [
        (str(seen.entry.seq), f"{seen.entry.seq}: {seen.entry.headline[:200]}")
        for seen in islice(table.backwards(), _LOOKED_THROUGH)
        if (seen.redoable if redoing else seen.undoable and not seen.entry.asks_for_dice)
    ]


def moves(table: SeenTable) -> Suggestions:
    forms = {name: table.game.form(name) for name in views.open_moves(table)}
    return [
        (name, f"{form.title}: {form.help or help_of(form.move)}")
        for name, form in forms.items()
        if name not in _HAVE_OTHER_WAYS
    ]


def cards(table: SeenTable) -> Suggestions:
    return [(card.ref, card.name) for card in cards_listed(table.state)]

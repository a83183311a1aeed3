"""From format 6 to 7, in which a built-in game's sheet is made of its file's fields.

`timeline.py` rewrites the changes of a log, given what each sheet and question has become, which
`records.py` says. Each game's module holds what its file declared in format 7, and never changes.
"""

from aethertable.engine.model.upgrades import Stored
from aethertable.store.formats.format_6 import hoist, jacks, seacat, wands
from aethertable.store.formats.format_6.conversions import FIELD_DEFAULTS
from aethertable.store.formats.format_6.house_rules import keep_apart
from aethertable.store.formats.format_6.records import Converter
from aethertable.store.formats.format_6.rolls import add_outcomes, rename_dice
from aethertable.store.formats.format_6.survey import Survey, stored_values
from aethertable.store.formats.format_6.timeline import rewrite

_GAMES = {
    "wands": wands.CONVERSION,
    "hoist": hoist.CONVERSION,
    "jacks": jacks.CONVERSION,
    "seacat": seacat.CONVERSION,
}


def upgrade(log: list[Stored], game: str) -> None:
    """Edit a log in place. `game` is the key of its built-in game."""
    if log and (conversion := _GAMES.get(game)):
        _complete_fields(log)
        rename_dice(log, conversion)
        add_outcomes(log, conversion)
        survey = Survey(log)
        renamed = keep_apart(log, conversion, survey)
        rewrite(log, Converter(conversion, survey, renamed))


def _complete_fields(log: list[Stored]) -> None:
    """Give each field the values that its format lacked. Seacat's hero dice are a plain counter."""
    for change, values in stored_values(log):
        if change["kind"] == "hero-dice":
            change["kind"] = "clock"
        if not (change.get("was") and change.get("now")):
            values |= FIELD_DEFAULTS.get(change["kind"], {}) | values

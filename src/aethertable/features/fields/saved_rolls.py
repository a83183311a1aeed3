"""Saved rolls: dice that a sheet keeps, with bands that say what each total means."""

from typing import Annotated

from msgspec.structs import replace

from aethertable.dice.bands import Band, band_of, cover_everything, read_bands
from aethertable.dice.expressions.tree import Expression
from aethertable.dice.notation.limits import MOST_CHARACTERS
from aethertable.dice.notation.parser import parse, parse_counting
from aethertable.dice.odds import Odds
from aethertable.engine.model.audiences import narrowest
from aethertable.engine.model.entries import Audience
from aethertable.engine.model.options import Display, OptionSpec
from aethertable.engine.model.records import Sheet
from aethertable.engine.model.state import State
from aethertable.features.common.totals import quick_odds
from aethertable.features.fields import numbers
from aethertable.features.fields.records import Field, Values
from aethertable.refusal import Refusal
from aethertable.text.phrases import listed

SheetDice = Annotated[
    str,
    OptionSpec(
        "Such as 2d6+@Name, for any number on the sheet",
        label="Dice",
        most=MOST_CHARACTERS,
        one_line=True,
    ),
    Display(quiet=True),
]
Bands = Annotated[
    str,
    OptionSpec("Such as 6-: Miss; 7-9: Weak hit; 10+: Strong hit", most=10_000),
    Display(quiet=True),
]


class SavedRoll(Field, tag="saved-roll"):
    expression: SheetDice = ""
    bands: Bands = ""

    def dice(self, state: State) -> Expression:
        """A roll with bands can have no target, so a bare comparison in it is about its dice."""
        read = parse_counting if self.bands and "@" in self.expression else parse
        return read(self.expression, numbers.numbers_on(state, state.get(Sheet, self.sheet)))

    def known_to(self, state: State) -> Audience:
        """The seats that may know the roll and every number in it."""
        sheet = state.get(Sheet, self.sheet)
        return narrowest(self.audience, numbers.audience_of(state, sheet, self.expression))

    def typed_values(self, state: State) -> Values:
        expression = numbers.with_names(state, self.expression)
        return super().typed_values(state) | {"expression": expression}

    def to_stored(self, state: State, typed: Values) -> Values:
        if typed.keys().isdisjoint({"expression", "bands"}):
            return typed
        sheet, given = state.get(Sheet, self.sheet), typed.get("expression", self.expression)
        expression = numbers.with_refs(state, sheet, given)
        has_counted = bool(self.id and self.bands) and self.expression in (given, expression)
        typed = typed | {"expression": numbers.with_meaning(state, sheet, expression, has_counted)}
        roll = replace(self, **typed)
        _require_covered(roll.dice(state), read_bands(roll.bands))
        return typed


def uncovered(totals: Odds[int], bands: tuple[Band, ...]) -> str:
    missing = [str(total) for total in sorted(totals) if not band_of(bands, total)]
    return listed([*missing[:5], "more"] if len(missing) > 6 else missing, "or")


def _require_covered(expression: Expression, bands: tuple[Band, ...]) -> None:
    if bands and (expression.separate_rolls > 1 or expression.parts[0].target):
        raise Refusal("invalid", "Bands go with a single roll that has no target.")
    if not bands or cover_everything(bands):
        return
    totals = quick_odds(expression).get("total")
    if totals is None:
        fault = "That is too large to count, so its bands must cover every number"
        raise Refusal("invalid", f"{fault}, from one like 6- to one like 10+.")
    if missing := uncovered(totals, bands):
        raise Refusal("invalid", f"No band covers {missing}, which can be rolled.")

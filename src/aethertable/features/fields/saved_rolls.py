"""Saved rolls: dice that a sheet keeps, with bands that say what each total means."""

from fractions import Fraction
from typing import Annotated, Literal, Self

from msgspec.structs import replace

from aethertable.dice.bands import Band, band_of, cover_everything, read_bands
from aethertable.dice.expressions.rolls import roll_expression
from aethertable.dice.expressions.tree import Expression
from aethertable.dice.notation.limits import MOST_CHARACTERS
from aethertable.dice.odds import Odds
from aethertable.engine.model.audiences import narrowest
from aethertable.engine.model.entries import Audience, Outcome
from aethertable.engine.model.options import UNDER_MORE, Display, OptionSpec
from aethertable.engine.model.previews import Bar, Chart, Preview
from aethertable.engine.model.records import Seat, Sheet
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import CallableMove, CallOption, on_sheet
from aethertable.engine.rules.turn import Turn
from aethertable.features.common.totals import preview_of_dice, quick_odds, roll_and_tell
from aethertable.features.fields import numbers
from aethertable.features.fields.moves import WriteField
from aethertable.features.fields.records import Field, Values
from aethertable.features.sheets.moves import SheetMove
from aethertable.refusal import Refusal
from aethertable.text.phrases import listed

_NO_BAND = "No band"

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
        return numbers.parse_on_sheet(state, state.get(Sheet, self.sheet), self.expression)

    def known_to(self, state: State) -> Audience:
        """The seats that may know the roll and every number in it."""
        sheet = state.get(Sheet, self.sheet)
        return narrowest(self.audience, numbers.audience_of(state, sheet, self.expression))

    def typed_values(self, state: State) -> Values:
        expression = numbers.with_names(state, self.expression)
        return super().typed_values(state) | {"expression": expression}

    def to_stored(self, state: State, typed: Values) -> Values:
        if "expression" in typed:
            sheet = state.get(Sheet, self.sheet)
            typed = typed | {"expression": numbers.with_refs(state, sheet, typed["expression"])}
        if typed.keys() & {"expression", "bands"}:
            roll = replace(self, **typed)
            _require_covered(roll.dice(state), read_bands(roll.bands))
        return typed


def _uncovered(totals: Odds[int], bands: tuple[Band, ...]) -> str:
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
    if missing := _uncovered(totals, bands):
        raise Refusal("invalid", f"No band covers {missing}, which can be rolled.")


def preview_of_roll(expression: Expression, typed_bands: str) -> Preview:
    bands = read_bands(typed_bands)
    totals = quick_odds(expression).get("total") if bands else None
    if totals is None:
        return preview_of_dice(expression, "Total")
    chances = dict.fromkeys((band.text for band in reversed(bands)), Fraction(0))
    for total in totals:
        band = band_of(bands, total)
        text = band.text if band else _NO_BAND
        chances[text] = chances.get(text, Fraction(0)) + totals[total]
    missing = _uncovered(totals, bands)
    return Preview(
        str(expression),
        warnings=(f"No band covers {missing}.",) if missing else (),
        charts=(Chart("Outcome", tuple(Bar(*each) for each in chances.items())),),
    )


def roll_on_bands(
    turn: Turn, dice: Expression, bands: str, why: str
) -> tuple[Outcome, Band | None]:
    rolled = roll_expression(turn.dice, dice, why)
    band = band_of(read_bands(bands), rolled.total)
    working = f"{dice}: {rolled.working} = " if rolled.has_working else f"{dice}: "
    working += rolled.figure
    if band and band.span != rolled.figure:
        working += f", in the band {band.span}"
    key = f"band-{read_bands(bands).index(band) + 1}" if band else "no-band"
    text = band.text if band else _NO_BAND
    return Outcome(key, text, "plain", working, "saved-rolls", rolled.total), band


class SaveRoll(WriteField, tag="save-roll"):
    """Keep a roll on a sheet. Saving it again under the same name replaces it."""

    expression: SheetDice
    bands: Bands = ""

    kind = SavedRoll

    def resolved(self, state: State, seat: Seat | None) -> Self:
        move = super().resolved(state, seat)
        expression = numbers.with_refs(state, move.sheet(state), self.expression)
        return replace(move, expression=expression)

    def preview(self, state: State) -> Preview:
        dice = numbers.parse_on_sheet(state, self.sheet(state), self.expression)
        return preview_of_roll(dice, self.bands)


class RollSaved(SheetMove, CallableMove, tag="roll-saved"):
    """Make a roll that a sheet keeps."""

    name: Annotated[str, OptionSpec(label="Roll", lookup=on_sheet(SavedRoll))]
    modifier: Annotated[
        int, OptionSpec("Just this once", least=-999, most=999, player_adds=True)
    ] = 0
    twice: Annotated[
        Literal["no", "better", "worse"],
        OptionSpec(
            label="Roll it twice", labels={"better": "Keep the better", "worse": "Keep the worse"}
        ),
        UNDER_MORE,
    ] = "no"
    why: Annotated[str, OptionSpec(label="What for", most=2_000, player_adds=True), UNDER_MORE] = ""
    secret: Annotated[bool, OptionSpec("Only its player and the GM will see it"), UNDER_MORE] = (
        False
    )
    call: CallOption = False

    @classmethod
    def available(cls, state: State) -> bool:
        return bool(state.all(SavedRoll))

    def _roll(self, state: State) -> SavedRoll:
        return state.by_ref(SavedRoll, self.name)

    def _dice(self, state: State) -> Expression:
        edge = {"no": 0, "better": 1, "worse": -1}[self.twice]
        return self._roll(state).dice(state).plus(self.modifier, "modifier").with_edge(edge)

    def deed(self, state: State) -> str:
        return f"{self.sheet(state).name} rolls {self._roll(state).name}"

    def terms(self, state: State) -> tuple[str, ...]:
        return (str(self._dice(state)),)

    def preview(self, state: State) -> Preview:
        return preview_of_roll(self._dice(state), self._roll(state).bands)

    def decide(self, turn: Turn) -> None:
        self.editable_sheet(turn)
        roll, dice = self._roll(turn.state), self._dice(turn.state)
        turn.keep_within(roll.known_to(turn.state))
        turn.keep_to_self(self.secret)
        turn.say(self.announcement(turn.state))
        turn.say(self.why, "prose")
        if roll.bands:
            turn.tell(roll_on_bands(turn, dice, roll.bands, roll.name)[0])
        else:
            roll_and_tell(turn, dice, roll.name)

"""Starting, moving and changing clocks and counters, the table's or a sheet's."""

import dataclasses
from typing import Annotated

from aethertable.engine.history.reveal import reveal_record
from aethertable.engine.model.options import UNDER_MORE, Name, OptionSpec, shared_options
from aethertable.engine.model.records import Sheet
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Secret, on_sheet
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields.moves import remove_field
from aethertable.features.fields.records import (
    MOST_SEGMENTS,
    Clock,
    Count,
    Least,
    Most,
    add_field,
    rewrite_field,
)
from aethertable.features.sheets.moves import SheetOrTableMove
from aethertable.refusal import Refusal
from aethertable.text.phrases import filled

_CLOCKS = on_sheet(Clock)
_SECRET_CLOCKS = dataclasses.replace(
    _CLOCKS,
    among=lambda state, sheet: sorted(state.of(sheet, Clock), key=lambda clock: not clock.secret),
    offered=lambda clock, _: clock.secret,
)


def _whose(sheet: Sheet | None) -> str:
    return f"{sheet.name}: " if sheet else ""


class AddClock(SheetOrTableMove, tag="add-clock"):
    """Start a progress clock."""

    name: Name
    segments: Annotated[int, OptionSpec(least=2, most=MOST_SEGMENTS)] = 6
    secret: Secret = False

    def decide(self, turn: Turn) -> None:
        sheet = self.editable_sheet(turn)
        add_field(
            turn, sheet, Clock(name=self.name, segments=self.segments, own_secret=self.secret)
        )
        turn.say(f"{_whose(sheet)}A clock of {self.segments} starts: {self.name}.")


class AddCounter(SheetOrTableMove, tag="add-counter"):
    """Start counting something: coins, days, arrows."""

    name: Name
    value: Count = 0
    most: Most = 0
    least: Least = None
    secret: Secret = False

    def decide(self, turn: Turn) -> None:
        sheet = self.editable_sheet(turn)
        counter = Clock(**shared_options(self, Clock), own_secret=self.secret)
        add_field(turn, sheet, counter)
        turn.say(f"{_whose(sheet)}A counter starts at {self.value}: {self.name}.")


class ClockMove(SheetOrTableMove, kw_only=True):
    clock: Annotated[str, OptionSpec("A clock or counter", lookup=_CLOCKS)]

    @classmethod
    def available(cls, state: State) -> bool:
        return bool(state.all(Clock))

    def target(self, turn: Turn) -> Clock:
        self.editable_sheet(turn)
        return turn.state.by_ref(Clock, self.clock)


def ticked(turn: Turn, clock: Clock, value: int) -> Clock:
    """It goes as far toward `value` as it can."""
    if (bottom := clock.bottom(turn.state)) is not None:
        value = max(value, min(bottom, clock.value))
    if (top := clock.top(turn.state)) is not None:
        value = min(value, max(top, clock.value))
    return turn.change(clock, value=value)


class Tick(ClockMove, tag="tick"):
    """Move a clock or a counter forward, or back with a negative number."""

    by: Count = 1
    to: Annotated[
        int | None, OptionSpec("Set it to this instead", least=-999_999, most=999_999), UNDER_MORE
    ] = None

    repeatable = True

    def decide(self, turn: Turn) -> None:
        before = self.target(turn)
        turn.keep_within(before.audience)
        wanted = before.value + self.by if self.to is None else self.to
        clock = ticked(turn, before, wanted)
        if clock == before:
            raise Refusal("no-change", f"{clock.name} is already at {clock.value}.")
        filled = clock.segments and clock.value == clock.segments
        news = f"The clock fills: {clock.name}." if filled else f"{clock.name} moves."
        turn.say(_whose(self.sheet(turn.state)) + news)
        if over := wanted - clock.value:
            end = "most" if over > 0 else "least"
            stop = f"{clock.name} stops at its {end}, {clock.value}, with {abs(over)} left over."
            turn.say(stop, "warning")


class EditClock(ClockMove, tag="edit-clock"):
    """Rename a clock or a counter, or give it another size. It keeps its value."""

    name: Annotated[str | None, OptionSpec()] = None
    segments: Annotated[int | None, OptionSpec(least=2, most=MOST_SEGMENTS)] = None
    most: Annotated[int | None, OptionSpec("For a counter; 0 for no limit", most=999_999)] = None
    least: Least = None

    def terms(self, state: State) -> tuple[str, ...]:
        clock = state.by_ref(Clock, self.clock)
        name = f"it is now called {clock.name}" if self.name else ""
        size = f"it now has {clock.segments} segments" if self.segments else ""
        most = "" if self.most is None else f"its most is now {clock.most}"
        least = "" if self.least is None else f"its least is now {clock.bottom(state)}"
        return filled(name, size, most, least)

    def decide(self, turn: Turn) -> None:
        clock, whose = self.target(turn), _whose(self.sheet(turn.state))
        given = shared_options(self, Clock)
        typed = {key: value for key, value in given.items() if value is not None}
        changed = rewrite_field(turn, clock, typed)
        turn.require_change()
        if changed.name != clock.name:
            turn.say(f"{whose}{clock.name} is now called {changed.name}.")
        if changed.segments != clock.segments:
            turn.say(f"{whose}{changed.name} now has {changed.segments} segments.")
        if (changed.least, changed.most) != (clock.least, clock.most):
            turn.say(f"{whose}{changed.name} has a new limit.")


class RevealClock(ClockMove, tag="reveal-clock"):
    """Show a secret clock or counter to the whole table."""

    clock: Annotated[str, OptionSpec("A clock or counter", lookup=_SECRET_CLOCKS)]

    @classmethod
    def available(cls, state: State) -> bool:
        return any(clock.secret for clock in state.all(Clock))

    def decide(self, turn: Turn) -> None:
        clock, sheet = self.target(turn), self.sheet(turn.state)
        if not clock.secret:
            raise Refusal("no-change", f"{clock.name} is not secret.")
        if sheet and sheet.secret:
            raise Refusal("invalid", f"{sheet.name} is secret too; show that first.")
        reveal_record(turn, clock)


class RemoveClock(ClockMove, tag="remove-clock"):
    """Put a clock or a counter away."""

    frees_room = True

    def decide(self, turn: Turn) -> None:
        clock = self.target(turn)
        remove_field(turn, clock)
        turn.say(f"{_whose(self.sheet(turn.state))}{clock.name} is put away.")

"""Progress clocks, and counters, which are clocks without segments."""

from typing import Annotated

from msgspec import Meta

from aethertable.engine.display import Offer, Panel, Section, Track, filled
from aethertable.engine.forms import offer
from aethertable.engine.moves import Move, Secret
from aethertable.engine.options import About, Lookup, Name
from aethertable.engine.revealing import reveal_record
from aethertable.engine.state import Named, State
from aethertable.engine.turn import Turn
from aethertable.refusal import Refusal

Count = Annotated[int, About(least=-999_999, most=999_999)]


class Clock(Named, tag="clock"):
    segments: Annotated[int, Meta(ge=0, le=24)] = 0
    value: Count = 0

    limit = 100
    hideable = True
    bears_on_rules = False

    def __post_init__(self) -> None:
        if self.segments and not 0 <= self.value <= self.segments:
            raise ValueError("A clock's value is among its segments.")

    def described(self) -> str:
        return f"{self.name}, which stands at {self.value}"


_CLOCKS = Lookup("clock", lambda state, _: state.all(Clock))
_SECRET_CLOCKS = Lookup(
    "clock",
    lambda state, _: sorted(state.all(Clock), key=lambda clock: not clock.secret),
    offered=lambda clock, _: clock.secret,
)


class AddClock(Move, tag="add-clock"):
    """Start a progress clock."""

    name: Name
    segments: Annotated[int, About(least=2, most=24)] = 6
    secret: Secret = False

    def decide(self, turn: Turn) -> None:
        turn.audience = turn.audience_for(self.secret)
        turn.add(Clock(name=self.name, segments=self.segments, audience=turn.audience))
        turn.say(f"A clock of {self.segments} starts: {self.name}.")


class AddCounter(Move, tag="add-counter"):
    """Start counting something: coins, days, arrows."""

    name: Name
    value: Count = 0
    secret: Secret = False

    def decide(self, turn: Turn) -> None:
        turn.audience = turn.audience_for(self.secret)
        turn.add(Clock(name=self.name, value=self.value, audience=turn.audience))
        turn.say(f"A counter starts at {self.value}: {self.name}.")


class ClockMove(Move, kw_only=True):
    clock: Annotated[str, About("A clock or counter", lookup=_CLOCKS)]

    @classmethod
    def available(cls, state: State) -> bool:
        return bool(state.all(Clock))

    def target(self, turn: Turn) -> Clock:
        return turn.state.picked(Clock, self.clock)


class Tick(ClockMove, tag="tick"):
    """Move a clock or a counter forward, or back with a negative number."""

    by: Count = 1

    adds_up = True

    def decide(self, turn: Turn) -> None:
        clock = self.target(turn)
        turn.audience = clock.audience
        value = clock.value + self.by
        if clock.segments:
            value = min(max(value, 0), clock.segments)
        if value == clock.value:
            raise Refusal("no-change", f"That would leave {clock.name} at {value}.")
        turn.change(clock, value=value)
        filled = clock.segments and value == clock.segments
        turn.say(f"The clock fills: {clock.name}." if filled else f"{clock.name} moves.")


class EditClock(ClockMove, tag="edit-clock"):
    """Rename a clock or a counter, or give a clock another size. It keeps its value."""

    name: Annotated[str | None, About()] = None
    segments: Annotated[int | None, About(least=2, most=24)] = None

    def terms(self, state: State) -> tuple[str, ...]:
        clock = state.picked(Clock, self.clock)
        name = f"it is now called {clock.name}" if self.name else ""
        return filled(name, f"it now has {clock.segments} segments" if self.segments else "")

    def decide(self, turn: Turn) -> None:
        clock = self.target(turn)
        turn.audience = clock.audience
        if self.segments and not clock.segments:
            raise Refusal("invalid", f"{clock.name} is a counter, and has no segments.")
        if self.segments and self.segments < clock.value:
            raise Refusal("invalid", f"{clock.name} stands at {clock.value}; tick it back first.")
        name = clock.name if self.name is None else self.name
        changed = turn.change(clock, name=name, segments=self.segments or clock.segments)
        turn.require_change()
        if changed.name != clock.name:
            turn.say(f"{clock.name} is now called {changed.name}.")
        if changed.segments != clock.segments:
            turn.say(f"{changed.name} now has {changed.segments} segments.")


class RevealClock(ClockMove, tag="reveal-clock"):
    """Show a secret clock or counter to the whole table."""

    clock: Annotated[str, About("A clock or counter", lookup=_SECRET_CLOCKS)]

    @classmethod
    def available(cls, state: State) -> bool:
        return any(clock.secret for clock in state.all(Clock))

    def decide(self, turn: Turn) -> None:
        clock = self.target(turn)
        if not clock.secret:
            raise Refusal("no-change", f"{clock.name} is not secret.")
        reveal_record(turn, clock)


class RemoveClock(ClockMove, tag="remove-clock"):
    """Put a clock or a counter away."""

    def decide(self, turn: Turn) -> None:
        clock = self.target(turn)
        turn.audience = clock.audience
        turn.remove(clock)
        turn.say(f"{clock.name} is put away.")


def panel(state: State) -> Panel:
    tracks = tuple(
        Track(
            clock.name,
            clock.value,
            clock.segments,
            "clock" if clock.segments else "count",
            note="Secret" if clock.secret else "",
            offers=_offers(clock),
        )
        for clock in state.all(Clock)
    )
    new = (offer("New clock", AddClock), offer("New counter", AddCounter))
    return Panel("clocks", "Clocks", (Section(parts=tracks, offers=new),))


def _offers(clock: Clock) -> tuple[Offer, ...]:
    which = clock.ref
    return (
        offer("\u22121", Tick, instant=True, clock=which, by=-1),
        offer("+1", Tick, instant=True, clock=which),
        *([] if clock.segments else [offer("Add", Tick, clock=which)]),
        *([offer("Reveal", RevealClock, clock=which)] if clock.secret else []),
        offer("Change", EditClock, clock=which),
        offer("Remove", RemoveClock, instant=True, clock=which),
    )


MOVES = (AddClock, AddCounter, Tick, EditClock, RevealClock, RemoveClock)

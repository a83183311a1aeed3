"""The four Factors of a heist, and who holds each."""

from itertools import cycle
from typing import Annotated, Literal

from msgspec import Meta

from aethertable.kit import (
    OTHER_PLAYERS,
    About,
    Move,
    Preview,
    Record,
    Seat,
    SeatId,
    State,
    Turn,
    highest,
)
from aethertable.refusal import Refusal
from aethertable.words import titled

# In the order of the printed tables, in our words.
TABLES = {
    "client": (
        "An anxious aristocrat",
        "An evasive academic",
        "A morose watchman",
        "A pitiless trader",
        "A boisterous insurgent",
        "A menacing holy figure",
    ),
    "target": (
        "An overreaching magical authority",
        "A much-loved head of a faith",
        "Rulers who share one throne",
        "A notoriously cruel bandit chief",
        "A sage in a booby-trapped tower",
        "An artist of ever-growing sway",
    ),
    "loot": (
        "An amber and wool mask that possesses",
        "Playing cards that hold an archfey's soul",
        "An enchanted ring",
        "A dream that belongs to a wizard",
        "Outlawed ingredients for spells",
        "Death's own cloak",
    ),
    "twist": (
        "The crew has been set up",
        "A dragon is mixed up in it",
        "A second crew is at work",
        "The loot is warded and enchanted",
        "Aligned planes boost one magic and sap another",
        "A surprise holiday draws a crowd",
    ),
}

Which = Annotated[Literal["client", "target", "loot", "twist"], About(aliases={"mark": "target"})]


class Factor(Record, tag="factor"):
    text: Annotated[str, Meta(max_length=1_000)] = ""
    holder: SeatId = ""
    in_play: bool = False

    @property
    def title(self) -> str:
        return titled(self.id)


def factors(state: State) -> list[Factor]:
    return [state.get(Factor, key) for key in TABLES]


def _rolled(turn: Turn, factor: Factor) -> str:
    return TABLES[factor.id][turn.dice.roll(1, 6, highest, factor.title) - 1]


def _set(turn: Turn, factor: Factor, text: str) -> None:
    turn.say(f"The {factor.title}: {text}")
    turn.change(factor, text=text, in_play=False)


class RollFactors(Move, tag="roll-factors"):
    """Roll every Factor that is still blank, and deal out those that nobody holds."""

    @classmethod
    def available(cls, state: State) -> bool:
        return any(not factor.text for factor in factors(state))

    def decide(self, turn: Turn) -> None:
        if not self.available(turn.state):
            raise Refusal("no-change", "All four Factors are set; change them one at a time.")
        turn.say(f"{turn.seat.name} rolls the Factors.")
        for factor in factors(turn.state):
            if not factor.text:
                _set(turn, factor, _rolled(turn, factor))
        holders = [factor.holder for factor in factors(turn.state)]
        present = [seat for seat in turn.state.seats if not seat.away] or turn.state.seats
        dealt = cycle(sorted(present, key=lambda seat: holders.count(seat.id)))
        for factor in factors(turn.state):
            if not factor.holder:
                turn.change(factor, holder=next(dealt).id)


class SetFactor(Move, tag="factor"):
    """Write or pick one Factor. With neither, it is rolled."""

    factor: Which
    pick: Annotated[int | None, About("A row of its table", least=1, most=6, place="nowhere")] = (
        None
    )
    text: Annotated[str, About(label="Your own idea", most=1_000)] = ""

    def terms(self, state: State) -> tuple[str, ...]:
        factor = state.get(Factor, self.factor)
        return (f"the {factor.title} is now “{factor.text}”",) if factor.text else ()

    def decide(self, turn: Turn) -> None:
        factor = turn.state.get(Factor, self.factor)
        if self.text and self.pick:
            raise Refusal("invalid", "Pick a Factor or write one, not both.")
        picked = TABLES[self.factor][self.pick - 1] if self.pick else ""
        _set(turn, factor, self.text or picked or _rolled(turn, factor))
        turn.change(factor, holder=factor.holder or turn.seat.id)


class HoldFactor(Move, tag="hold-factor"):
    """Take up a Factor, or pass it to another player."""

    factor: Which
    player: Annotated[str, About("Who holds it from now on", lookup=OTHER_PLAYERS, blank="You")] = (
        ""
    )

    def decide(self, turn: Turn) -> None:
        factor = turn.state.get(Factor, self.factor)
        holder = turn.state.picked(Seat, self.player) if self.player else turn.seat
        if factor.holder == holder.id:
            raise Refusal("no-change", f"{holder.name} already holds the {factor.title}.")
        if holder.id == turn.seat.id:
            turn.say(f"{holder.name} takes up the {factor.title}.")
        else:
            turn.say(f"{turn.seat.name} passes the {factor.title} to {holder.name}.")
        turn.change(factor, holder=holder.id)


class BringFactor(Move, tag="bring-factor"):
    """Take up a Factor and bring it into the scene, to complicate things."""

    factor: Which
    text: Annotated[str, About(label="What it does", most=2_000)] = ""

    def preview(self, state: State) -> Preview:
        return Preview(state.get(Factor, self.factor).text)

    def decide(self, turn: Turn) -> None:
        factor = turn.state.get(Factor, self.factor)
        what = f": {factor.text}" if factor.text else "."
        turn.say(f"{turn.seat.name} brings the {factor.title} into the scene{what}")
        turn.say(self.text, "prose")
        turn.change(factor, holder=turn.seat.id, in_play=True)

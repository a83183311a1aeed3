"""The four Factors of a heist, and who holds each."""

from typing import Annotated, Literal

from aethertable.engine.model.options import NOT_IN_FORMS, Display, OptionSpec
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Record, Seat, SeatId
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import OTHER_PLAYERS, Move
from aethertable.engine.rules.turn import Turn
from aethertable.features.seats.presence import seats_here
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.play import row_rolled, rows_of
from aethertable.rulesets.cores.registry import rules_in
from aethertable.text.phrases import listed, titled

FACTORS = ("client", "target", "loot", "twist")
FactorKey = Annotated[
    Literal["client", "target", "loot", "twist"], OptionSpec(aliases={"mark": "target"})
]


class Factor(Record, tag="factor"):
    text: Annotated[str, OptionSpec(most=1_000)] = ""
    holder: SeatId = ""
    in_play: bool = False

    @property
    def title(self) -> str:
        return titled(self.id)


def all_factors(state: State) -> list[Factor]:
    return [state.get(Factor, key) for key in FACTORS]


def rows_for(state: State, factor: str) -> tuple[str, ...]:
    return rows_of(rules_in(state), factor)


def holder_of(state: State, factor: Factor) -> Seat | None:
    """Return the seat that holds a Factor, or None if nobody does or the seat was removed."""
    return next((seat for seat in state.seats if seat.id == factor.holder), None)


def fair_shares(state: State) -> dict[Factor, Seat]:
    """Map each Factor that should change hands to its new holder, so that all present have one.

    A Factor that is in play stays with its holder, if the holder is present.
    """
    here = seats_here(state) or state.seats
    chosen = [each for each in all_factors(state) if each.text]
    hands = {seat: [each for each in chosen if each.holder == seat.id] for seat in here}
    moving: dict[Factor, Seat] = {}

    def poorest() -> Seat:
        return min(hands, key=lambda seat: len(hands[seat]))

    def deal(factor: Factor) -> None:
        moving[factor] = poorest()
        hands[moving[factor]].append(factor)

    for factor in chosen:
        if not any(seat.id == factor.holder for seat in here):
            deal(factor)
    # An uneven share that the players chose is left alone, unless it leaves one of them out.
    if all(hands.values()):
        return moving
    for factor in reversed(chosen):
        hand = next(each for each in hands.values() if factor in each)
        if not factor.in_play and len(hand) > len(hands[poorest()]) + 1:
            hand.remove(factor)
            deal(factor)
    return moving


def _share_factors(turn: Turn) -> None:
    shares = fair_shares(turn.state)
    for seat in dict.fromkeys(shares.values()):
        dealt = [each for each in all_factors(turn.state) if shares.get(each) == seat]
        turn.say(f"{seat.name} holds the {listed([each.title for each in dealt])}.", "hint")
        for factor in dealt:
            turn.change(factor, holder=seat.id)


def _set_factor(turn: Turn, factor: Factor, text: str) -> None:
    turn.say(f"The {factor.title}: {text}")
    turn.change(factor, text=text, in_play=False)


class RollFactors(Move, tag="roll-factors"):
    """Roll every Factor that is still blank, and share them out."""

    @classmethod
    def available(cls, state: State) -> bool:
        return any(not factor.text for factor in all_factors(state))

    def decide(self, turn: Turn) -> None:
        if not self.available(turn.state):
            raise Refusal("no-change", "All four Factors are set; change them one at a time.")
        turn.say(f"{turn.seat.name} rolls the Factors.")
        for factor in all_factors(turn.state):
            if not factor.text:
                _set_factor(turn, factor, row_rolled(turn, factor.id))
        _share_factors(turn)


class ShareFactors(Move, tag="share-factors"):
    """Deal the Factors again, so that each player who is here holds one."""

    @classmethod
    def available(cls, state: State) -> bool:
        return bool(fair_shares(state))

    def preview(self, state: State) -> Preview:
        shares = fair_shares(state).items()
        return Preview(steps=tuple((factor.title, f"To {seat.name}") for factor, seat in shares))

    def decide(self, turn: Turn) -> None:
        if not self.available(turn.state):
            raise Refusal("no-change", "The Factors are already shared out.")
        turn.say(f"{turn.seat.name} shares out the Factors.")
        _share_factors(turn)


class SetFactor(Move, tag="factor"):
    """Write or pick one Factor. With neither, it is rolled."""

    factor: FactorKey
    pick: Annotated[
        int | None, OptionSpec("A row of its table", least=1, most=200), NOT_IN_FORMS
    ] = None
    text: Annotated[str, OptionSpec(label="Your own idea", most=1_000)] = ""

    def terms(self, state: State) -> tuple[str, ...]:
        factor = state.get(Factor, self.factor)
        return (f"the {factor.title} is now “{factor.text}”",) if factor.text else ()

    def decide(self, turn: Turn) -> None:
        factor = turn.state.get(Factor, self.factor)
        if self.text and self.pick:
            raise Refusal("invalid", "Pick a Factor or write one, not both.")
        rows = rows_for(turn.state, self.factor)
        if self.pick and self.pick > len(rows):
            raise Refusal("invalid", f"Pick a row from 1 to {len(rows)}, not {self.pick}.")
        picked = rows[self.pick - 1] if self.pick else ""
        _set_factor(turn, factor, self.text or picked or row_rolled(turn, factor.id))
        turn.change(factor, holder=(holder_of(turn.state, factor) or turn.seat).id)


def _taken_from(turn: Turn, factor: Factor) -> str:
    holder = holder_of(turn.state, factor)
    return f" from {holder.name}" if holder and holder.id != turn.seat.id else ""


class HoldFactor(Move, tag="hold-factor"):
    """Take up a Factor, or pass it to another player."""

    factor: FactorKey
    player: Annotated[
        str, OptionSpec("Who holds it from now on", lookup=OTHER_PLAYERS), Display(blank="You")
    ] = ""

    def decide(self, turn: Turn) -> None:
        factor = turn.state.get(Factor, self.factor)
        holder = turn.state.by_ref(Seat, self.player) if self.player else turn.seat
        if factor.holder == holder.id:
            raise Refusal("no-change", f"{holder.name} already holds the {factor.title}.")
        whose = _taken_from(turn, factor)
        if holder.id == turn.seat.id:
            turn.say(f"{holder.name} takes up the {factor.title}{whose}.")
        else:
            turn.say(f"{turn.seat.name} passes the {factor.title}{whose} to {holder.name}.")
        turn.change(factor, holder=holder.id)


class BringFactor(Move, tag="bring-factor"):
    """Take up a Factor and bring it into the scene, to complicate things."""

    factor: FactorKey
    text: Annotated[str, OptionSpec(label="What it does", most=2_000)] = ""

    def preview(self, state: State) -> Preview:
        return Preview(state.get(Factor, self.factor).text)

    def decide(self, turn: Turn) -> None:
        factor = turn.state.get(Factor, self.factor)
        if whose := _taken_from(turn, factor):
            turn.say(f"{turn.seat.name} takes up the {factor.title}{whose}.")
        what = f": {factor.text}" if factor.text else "."
        turn.say(f"{turn.seat.name} brings the {factor.title} into the scene{what}")
        turn.say(self.text, "prose")
        turn.change(factor, holder=turn.seat.id, in_play=True)

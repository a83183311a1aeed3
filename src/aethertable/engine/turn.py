"""One move being decided: the state so far, its dice, and what it has done."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
from msgspec.structs import replace

from aethertable.dice import DiceNeeded, Thrower
from aethertable.engine.display import Readings
from aethertable.engine.entries import Beat, Change, Line, Outcome, Style, record_id
from aethertable.engine.moves import CallableRoll, Move
from aethertable.engine.options import options_of
from aethertable.engine.questions import OPEN_QUESTIONS, Call, DiceQuestion, Question
from aethertable.engine.state import Character, Named, Record, Seat, State, apply
from aethertable.refusal import Refusal
from aethertable.value import plain, tag_of
from aethertable.words import fold

if TYPE_CHECKING:
    from aethertable.engine.game import Game

R = TypeVar("R", bound=Record)


class Turn:
    """Rules read `state` and call the methods here. A refusal throws the whole turn away."""

    def __init__(self, game: "Game", state: State, seat: Seat, chance: Random | None) -> None:
        self.game = game
        self.state = state
        self.seat = seat
        self.dice = Thrower()
        self.story: list[Beat] = []
        self.changes: list[Change] = []
        self.keeper: str | None = None
        self._chance = chance
        self._typed: tuple[int, ...] | None = None
        self._recorded: Sequence[int] = ()
        self._override = False
        self._added = 0
        self._rolls_told = 0

    # What rules call

    @property
    def seen(self) -> State:
        """The state without other people's secrets. Look up hideable things in this."""
        return self.state.seen_by(self.seat)

    @property
    def gm_title(self) -> str:
        return self.game.gm_title or "GM"

    def add(self, record: R) -> R:
        kind = type(record)
        if len(self.state.all(kind)) >= kind.limit:
            raise Refusal("limit", f"A table holds at most {kind.limit:,} {kind.noun()}s.")
        record = replace(record, id=record_id(self.state.seq + 1, self._added))
        self._added += 1
        self._check_name(record)
        self._record(record, None, _values(record))
        return record

    def change(self, record: R, **values: object) -> R:
        record = self.latest(record)
        options = options_of(type(record))
        values = {
            name: options[name].check(value) if name in options and value is not None else value
            for name, value in values.items()
            if value != getattr(record, name)
        }
        if "name" in values:
            self._check_name(replace(record, **values))
        if values:
            was = {name: getattr(record, name) for name in values}
            self._record(record, plain(was), plain(values))
        return self.latest(record)

    def remove(self, record: Record) -> None:
        self._record(record, _values(self.latest(record)), None)

    def latest(self, record: R) -> R:
        return self.state.get(type(record), record.id)

    def ask(self, question: Question) -> None:
        if len(self.state.all(Question)) >= OPEN_QUESTIONS:
            raise Refusal(
                "limit", f"{OPEN_QUESTIONS} questions are open, the most allowed; answer some."
            )
        self.add(question)

    def say(self, text: str, style: Style = "plain") -> None:
        """Add a line to the story, after any dice rolled since the last."""
        if text:
            self.tell(Line(text, style))

    def outcome(self, key: object, readings: Readings, working: str, rule: str) -> None:
        self.tell(Outcome(str(key), *readings[key], working, rule))

    def tell(self, *beats: Beat) -> None:
        self.story += [*self.dice.rolls[self._rolls_told :], *beats]
        self._rolls_told = len(self.dice.rolls)

    def forbid(self, code: str, message: str) -> None:
        """Refuse by a rule of the game, unless the GM is setting it aside."""
        if not self._override:
            raise Refusal(code, message, "override" if self.game.gm_title else None)
        self.say(f"The {self.gm_title} overrides a rule: {message}", "warning")

    def require_change(self) -> None:
        if not self.changes:
            raise Refusal("no-change", "That would change nothing.")

    def keep_secret(self, secret: bool = True) -> str | None:
        """Hide this entry, and give the keeper for any record that is hidden with it."""
        if secret and not self.keeper:
            self.keeper = self.seat.id
        return self.keeper if secret else None

    # What the engine calls

    def run(self, move: Move, recorded: Sequence[int] = ()) -> None:
        """Decide a move. With `recorded` faces it is being decided again, on those alone."""
        self._typed, self._recorded = move.dice, recorded
        try:
            self.resume(move, self.seat)
            self.dice.check_all_used()
            self.tell()
        except DiceNeeded as needed:
            self._wait_for(needed)
        for waiting in self.state.all(DiceQuestion):
            # Dice for the answer to a question that has since gone can lead nowhere.
            if waiting.move.get("question", waiting.id) not in self.state.records:
                self.remove(waiting)

    def resume(
        self, move: Move, mover: Seat, earlier: Sequence[int] = (), by_chance: bool = False
    ) -> None:
        """Decide `move` from here on: the move of this turn, or one that was waiting."""
        subject = move.subject(self.state)
        if isinstance(move, CallableRoll) and move.call and subject:
            self._call_for(move, subject)
            return
        roller = (subject and self.state.owner(subject)) or mover
        by_hand = (self._typed is not None or roller.real_dice) and not by_chance
        if self._recorded:
            self.dice = Thrower(self._recorded)
        else:
            self.dice = Thrower(self._typed or (), None if by_hand else self._chance, earlier)
        self.seat = mover
        self._override = self._override or move.override
        self._checkpoint = (move, subject, self.state, len(self.changes), self._added)
        move.decide(self)

    def _call_for(self, move: CallableRoll, subject: Character) -> None:
        roll = replace(move, call=False, dice=None)
        # Try it without dice first, so that the player is never handed a roll that is refused.
        Turn(self.game, self.state, self.seat, None).run(roll)
        what = f"The {self.gm_title} calls for a roll: {move.announcement(self.state)}"
        self.say(what)
        self.ask(Call(character=subject.id, move=roll.as_data(), what=what))

    def _wait_for(self, needed: DiceNeeded) -> None:
        move, subject, self.state, changes, self._added = self._checkpoint
        del self.changes[changes:]
        question = DiceQuestion(
            character=subject.id if subject else None,
            keeper=self.keeper,
            move=replace(move, dice=None).as_data(),
            seat=self.seat.id,
            faces=self.dice.typed,
            count=needed.count,
            sides=needed.sides,
            first=needed.first,
            why=needed.why,
            outcomes=tuple(beat.text for beat in self.story if isinstance(beat, Outcome)),
        )
        self.story = [Line(question.prompt(self.state), "hint")]
        self.ask(question)

    def _record(
        self, record: Record, was: dict[str, Any] | None, now: dict[str, Any] | None
    ) -> None:
        name = "" if isinstance(record, Question) else record.title
        change = Change(record.id, tag_of(type(record)), name, was, now, record.keeper)
        records = dict(self.state.records)
        apply(records, change, self.game.kinds)
        self.state = State(records, self.state.seq)
        self.changes.append(change)
        if record.keeper and isinstance(record, Question):
            self.keeper = record.keeper

    def _check_name(self, record: Record) -> None:
        if not isinstance(record, Named):
            return
        name = fold(record.name)
        for other in self.state.all(type(record)):
            if fold(other.name) == name and other.id != record.id and other.scope == record.scope:
                raise Refusal("name-taken", f"The name {other.name} is already in use here.")


def _values(record: Record) -> dict[str, Any]:
    """Every field, defaults too, so that a stored record never leans on today's defaults."""
    values = msgspec.structs.asdict(record)
    del values["id"], values["keeper"]
    stored: dict[str, Any] = plain(values)
    return stored

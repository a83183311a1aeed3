"""One move being decided: the state so far, its dice, and what it has done."""

from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from aethertable.dice import Thrower
from aethertable.engine.display import Readings
from aethertable.engine.entries import Beat, Change, Line, Outcome, Style, record_id
from aethertable.engine.options import options_of
from aethertable.engine.state import Named, Record, Seat, State, apply
from aethertable.refusal import Refusal
from aethertable.value import plain, tag_of
from aethertable.words import fold

R = TypeVar("R", bound=Record)


class Turn:
    """Rules read `state` and call the methods here. A refusal throws the whole turn away."""

    def __init__(self, state: State, seat: Seat, dice: Thrower, gm_title: str | None) -> None:
        self.state = state
        self.seat = seat
        self.dice = dice
        self.gm_title = gm_title
        self.overriding = False
        self.story: list[Beat] = []
        self.changes: list[Change] = []
        self.keeper: str | None = None
        self._added = 0
        self._rolls_told = 0

    @property
    def seen(self) -> State:
        """The state without other people's secrets. Look up hideable things in this."""
        return self.state.seen_by(self.seat)

    def add(self, record: R) -> R:
        record.require_room(self.state)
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

    def ask(self, question: Record) -> None:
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
        if not self.overriding:
            raise Refusal(code, message, "override" if self.gm_title else None)
        self.say(f"The {self.gm_title} overrides a rule: {message}", "warning")

    def require_change(self) -> None:
        if not self.changes:
            raise Refusal("no-change", "That would change nothing.")

    def keep_secret(self, secret: bool = True) -> str | None:
        """Hide this entry, and give the keeper for any record that is hidden with it."""
        if secret and not self.keeper:
            self.keeper = self.seat.id
        return self.keeper if secret else None

    def _record(
        self, record: Record, was: dict[str, Any] | None, now: dict[str, Any] | None
    ) -> None:
        change = Change(record.id, tag_of(type(record)), record.title, was, now, record.keeper)
        records = dict(self.state.records)
        apply(records, change, {change.kind: type(record)})
        self.state = State(records, self.state.seq)
        self.changes.append(change)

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

"""A table in memory, with every secret: the one place where moves are decided."""

import copy
from collections.abc import Sequence
from random import Random, SystemRandom

from msgspec.structs import replace

from aethertable.engine.answers import QuestionClosed
from aethertable.engine.deciding import decide
from aethertable.engine.display import Preview
from aethertable.engine.entries import Entry
from aethertable.engine.game import Game
from aethertable.engine.log import Log, LogMove
from aethertable.engine.moves import Move
from aethertable.engine.options import options_of
from aethertable.engine.playing import called
from aethertable.engine.revealing import Reveal
from aethertable.engine.state import Seat, State, sees
from aethertable.engine.undo import REACH
from aethertable.refusal import Refusal
from aethertable.words import quoted, titled


class WholeTable(Log):
    """Deciding and appending are separate, so that a host can commit between the two."""

    def __init__(self, game: Game, entries: Sequence[Entry] = (), chance: Random | None = None):
        super().__init__(game, entries)
        self._chance = chance or SystemRandom()

    def copy(self) -> "WholeTable":
        """The same table, on which to try entries out."""
        twin = copy.copy(self)
        twin.entries = self.entries.copy()
        twin.undone, twin.revealed_by = self.undone.copy(), self.revealed_by.copy()
        twin.with_secrets = self.with_secrets.copy()
        return twin

    def decide(self, move: Move, seat: Seat | None) -> Entry:
        """What `move` would do. With no seat, it is made by whichever seat it needs."""
        state = self.state
        move = self._pin(move, seat, state)
        seat = seat or self._seat_for(move)
        if isinstance(move, LogMove):
            return move.rewrite(self, seat)
        return decide(self.game, state, move, seat, self._chance)

    def preview(self, move: Move, seat: Seat | None) -> Preview:
        """The pool, price and odds of a move, or the refusal that it would meet."""
        state = self.state
        move = self._pin(move, seat, state)
        seat = seat or self._seat_for(move)
        if not isinstance(move, LogMove):
            decide(self.game, state, replace(move, dice=None), seat, None)
        seen = state.seen_by(seat)
        return called(self.game, seen, move).preview(seen)

    def needs_dice(self, move: Move, seat: Seat | None) -> bool:
        if isinstance(move, LogMove):
            return False
        pinned = replace(self._pin(move, seat, self.state), dice=None)
        seat = seat or self._seat_for(pinned)
        return decide(self.game, self.state, pinned, seat, None).asks_for_dice

    def _pin(self, move: Move, seat: Seat | None, state: State) -> Move:
        try:
            return move.pinned(state.seen_by(seat), seat)
        except QuestionClosed as closed:
            raise self._what_became_of(closed, seat) from None

    def _what_became_of(self, closed: QuestionClosed, seat: Seat | None) -> Refusal:
        for entry in reversed(self.entries[-REACH:]):
            standing = entry.seq not in self.undone and self.is_open_to(entry, seat)
            if standing and entry.answers == closed.question:
                choice = quoted(titled(str(entry.move.get("choice", "dice"))))
                return Refusal("already-answered", f"{entry.by} has already answered {choice}.")
        return closed

    def _seat_for(self, move: Move) -> Seat:
        state = self.state
        number = getattr(move, "entry", None) if isinstance(move, LogMove) else None
        audience = self.audience_of(self.entry(number, None)) if number else None
        if audience and (isinstance(move, Reveal) or not state.gm):
            return state.get(Seat, audience[0])
        options = options_of(type(move))
        refs = [getattr(move, name) for name, option in options.items() if option.about.lookup]
        named = [state.records.get(ref.removeprefix("#")) for ref in refs if ref]
        secrets = [record.audience for record in named if record]
        entitled = move.entitled(state)
        knowing = [seat for seat in entitled if all(sees(seat, each) for each in secrets)]
        return (knowing or entitled)[0]

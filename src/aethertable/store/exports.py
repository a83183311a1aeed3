"""A whole table as one JSON document."""

import hashlib
from datetime import datetime
from typing import Any

import msgspec

from aethertable.dice.notation import MOST_SIDES
from aethertable.engine.entries import FORMAT, Entry, maker_of
from aethertable.engine.game import Game
from aethertable.engine.options import options_of
from aethertable.engine.seen import SeenTable
from aethertable.engine.state import Record, Seat, State, apply
from aethertable.engine.table import WholeTable
from aethertable.games import GAMES
from aethertable.present import log_views, views
from aethertable.refusal import Refusal
from aethertable.store.formats import MISSHAPEN, read_entries
from aethertable.value import plain
from aethertable.words import quoted

PRODUCT = "aethertable"
SECRETS_LEFT_OUT = "Other players' secrets are left out."
MOST_BYTES = 64 * 2**20


def is_complete(table: SeenTable) -> bool:
    return not (table.misses_secrets() or table.has_gaps())


def export(table: SeenTable) -> bytes:
    """Everything that the seat may know. It holds no token and no invite."""
    entries, complete = plain([each.entry for each in table.entries()]), is_complete(table)
    document = {
        "format": PRODUCT,
        "version": FORMAT,
        "game": table.game.key,
        "name": table.name,
        "complete": complete,
        **({} if complete else {"note": SECRETS_LEFT_OUT}),
        "sha256": checksum(entries),
        "entries": entries,
    }
    return msgspec.json.encode(document) + b"\n"


def checksum(entries: object) -> str:
    """Of the values and not the bytes, so that reformatting a file does it no harm."""
    return hashlib.sha256(msgspec.json.encode(entries, order="sorted")).hexdigest()


def too_large() -> Refusal:
    return Refusal("too-large", f"An export file holds at most {MOST_BYTES // 2**20} MB.")


def read_export(data: bytes) -> WholeTable:
    document = _document(data)
    game = GAMES.get(str(document.get("game")))
    if game is None:
        raise _damaged(f"its game, {quoted(document.get('game'))}, is not one of ours")
    try:
        if checksum(document.get("entries")) != document.get("sha256"):
            raise _damaged("its moves do not match their checksum")
        log = read_entries(
            game, [msgspec.json.encode(each).decode() for each in document["entries"]]
        )
    except MISSHAPEN:
        raise _damaged("its moves are not in the documented form") from None
    return _verified(game, log)


def _document(data: bytes) -> dict[str, Any]:
    if len(data) > MOST_BYTES:
        raise too_large()
    try:
        document = msgspec.json.decode(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal("bad-file", "That file is not UTF-8 text, as an export is.") from None
    except (msgspec.DecodeError, RecursionError):
        raise Refusal(
            "bad-file", "That file is damaged or cut short: it is not whole JSON."
        ) from None
    if not isinstance(document, dict) or document.get("format") != PRODUCT:
        raise Refusal("bad-file", "That file is not an Aethertable export.")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise _damaged("it has no version")
    if version > FORMAT:
        raise Refusal("newer", "That file is from a newer Aethertable; upgrade to import it.")
    return document


def _damaged(how: str) -> Refusal:
    return Refusal("bad-file", f"That file is damaged: {how}.")


def _verified(game: Game, log: list[Entry]) -> WholeTable:
    """Anyone can write a checksum, so a log must also fold, unfold and show."""
    records = dict(game.start().records)
    where = "its first move"
    try:
        for seq, entry in enumerate(log, 1):
            where = f"move {seq}"
            _check_entry(game, entry, seq, records)
        where = "the table that it ends with"
        table = WholeTable(game, log)
        _check_state(table)
    except (Refusal, LookupError, ValueError, TypeError, AttributeError, ArithmeticError):
        raise _damaged(f"{where} makes no sense") from None
    return table


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _check_entry(game: Game, entry: Entry, seq: int, records: dict[str, Record] | None) -> None:
    _require(entry.seq == seq and all(0 < undone < seq for undone in entry.undoes))
    _require(list(entry.undoes) == sorted(entry.undoes) and datetime.fromisoformat(entry.at))
    if records and entry.name in game.moves and not game.moves[entry.name].anonymous:
        _require(isinstance(records.get(entry.seat or ""), Seat))
    for roll in entry.rolls:
        _require(0 < roll.sides <= MOST_SIDES and roll.first in (1, -1))
        _require(all(0 <= face - roll.first < roll.sides for face in roll.faces))
    log_views.changed(game, entry)
    for change in entry.changes if records is not None else ():
        assert records is not None
        before = records.get(change.id)
        if change.was is None:
            # A later id could collide with one that play has yet to make.
            _require(before is None and 0 < maker_of(change.id) <= seq)
        else:
            _require(type(before) is game.kinds[change.kind] and before.audience == change.audience)
            _require(change.now is None or change.now.keys() == change.was.keys())
            _require(all(plain(getattr(before, key)) == was for key, was in change.was.items()))
        apply(records, change, game.kinds)


def _check_state(table: WholeTable) -> None:
    game, state = table.game, table.state
    _require(state.seats and table.name and state.records.keys() >= game.start().records.keys())
    for record in state.records.values():
        for name, option in options_of(type(record)).items():
            if (value := getattr(record, name)) is not None:
                option.check(value)
        for seat in record.audience or ():
            state.get(Seat, seat)
    seen: dict[frozenset[str], State] = {}
    for reader in (None, *state.seats):
        view = state.seen_by(reader)
        if seen.setdefault(frozenset(view.records), view) is view:
            views.table_view(SeenTable(table, reader))
            views.sheets(game, view)
            views.board(game, view)

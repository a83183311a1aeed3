"""What a move would do as it is filled in so far, and the ways in which a seat can make it."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from aethertable.engine.display import Preview
from aethertable.engine.forms import Matching
from aethertable.engine.moves import Addendum, CallableMove, Move
from aethertable.engine.options import options_of
from aethertable.engine.seen import SeenTable
from aethertable.engine.state import Seat
from aethertable.present.forms import entry_of
from aethertable.refusal import Refusal

_REMEDIES = {
    "override": "Override the rule",
    "rewind": "Rewind them all",
    "stand_in": "Stand in for them",
}


class Button(NamedTuple):
    label: str
    options: dict[str, Any]
    """What it adds to the move."""


class Outlook(NamedTuple):
    heading: str
    buttons: list[Button]
    preview: Preview = Preview()
    refusal: str = ""
    matchings: Sequence[Matching] = ()
    still_to_do: str = ""
    raised: Collection[str] = ()
    """The options that have come to matter."""


def remedy_for(refusal: Refusal, seat: Seat | None) -> Button | None:
    """How a seat can make a refused move all the same."""
    remedy = refusal.remedy or ""
    if remedy not in _REMEDIES or (remedy == "override" and seat and not seat.gm):
        return None
    return Button(_REMEDIES[remedy], {remedy: True})


def outlook_of(table: SeenTable, seat: Seat, data: dict[str, Any]) -> Outlook:
    form = table.game.form(data.get("move"))
    plain = Outlook(form.title, [Button(form.button, {})], still_to_do=form.still_to_do(data))
    if issubclass(form.move, Addendum) and (entry := entry_of(table, data)):
        plain = plain._replace(heading=form.move.invitation(entry) or form.title)
    needed = (each.name for each in options_of(form.move).values() if each.required)
    if plain.still_to_do or any(data.get(name) in ("", None) for name in needed):
        return plain
    move = None
    try:
        if form.matches:
            option, find = form.matches
            plain = plain._replace(matchings=find(table.state, data))
            data = data | {option: [each.line for each in plain.matchings if each.picked]}
        move = table.pinned(table.game.decode(data))
        plain = plain._replace(raised=form.shape(table.state, asdict(move)).raised)
        if form.heading:
            plain = plain._replace(heading=form.heading(move, table.state))
        if form.verb_for:
            plain = plain._replace(buttons=[Button(form.verb_for(move, table.state, seat), {})])
        return _ways(table, seat, move, plain)
    except Refusal as refusal:
        if refusal.code == "no-change" and move and form.matches:
            # What it found is still worth seeing, since another choice may change something.
            plain = plain._replace(preview=move.preview(table.state))
        unfinished = refusal.code == "no-change" and form.edits
        return plain._replace(refusal="" if unfinished else refusal.message)


def _ways(table: SeenTable, seat: Seat, move: Move, plain: Outlook) -> Outlook:
    """Where a refusal has a remedy that this seat may use, the button offers it."""
    label, added, refused = plain.buttons[0].label, dict[str, Any](), ""
    while True:
        try:
            preview = table.preview(replace(move, **added))
            break
        except Refusal as refusal:
            if refusal.remedy == "stand_in" and "stand_in" not in added:
                label = f"{label} for {move.entitled(table.state)[0].name}"
                added["stand_in"] = True
            elif refusal.remedy == "override" and seat.gm and "override" not in added:
                label, refused, added["override"] = "Override", refusal.message, True
            elif refusal.code == "changed" and added.get("seen") is None:
                # Their own text stays in the form, beside the one that it would replace.
                label, refused, added["seen"] = "Save mine instead", refusal.message, table.seq
            elif (ask := _ask(table, seat, move, added)) and _is_allowed(table, move, ask):
                # It cannot be made as it is, but its player could add what it lacks.
                return plain._replace(buttons=[ask], refusal=refusal.message)
            else:
                raise
    if move.seen is None:
        # The button stands for the terms that are drawn beside it.
        added["seen"] = table.seq
    buttons = [Button(label, added)]
    if not seat.real_dice and table.needs_dice(replace(move, **added)):
        buttons.append(Button("Use real dice", added | {"dice": []}))
    if ask := _ask(table, seat, move, added):
        buttons.insert(0, ask)
    return plain._replace(buttons=buttons, preview=preview, refusal=refused)


def _ask(table: SeenTable, seat: Seat, move: Move, added: dict[str, Any]) -> Button | None:
    """The button with which a GM calls on a player to make the roll."""
    if seat.gm and isinstance(move, CallableMove):
        character = move.subject(table.state)
        owner = character and table.state.owner(character)
        if owner and owner != seat:
            return Button(f"Ask {owner.name}", added | {"call": True})
    return None


def _is_allowed(table: SeenTable, move: Move, button: Button) -> bool:
    try:
        table.preview(replace(move, **button.options))
    except Refusal:
        return False
    return True

"""What a move would do as it is filled in so far, and the ways in which a seat can make it."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from aethertable.engine.model.options import options_of
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Seat
from aethertable.engine.rules.moves import Addendum, CallableMove, Move
from aethertable.engine.table.seen import SeenTable
from aethertable.engine.ui.forms import Button, Form, Picker
from aethertable.features.common.edits import Edit
from aethertable.present.forms.fields import entry_of
from aethertable.refusal import Refusal

_REMEDIES = {
    "override": "Override the rule",
    "overwrite": "Save mine instead",
    "rewind": "Rewind them all",
    "stand_in": "Stand in for them",
}


class FormPreview(NamedTuple):
    heading: str
    buttons: list[Button]
    preview: Preview = Preview()
    refusal: str = ""
    matchings: Sequence[Picker] = ()
    still_to_do: str = ""
    raised: Collection[str] = ()
    """The options that have come to matter."""


def remedy_for(refusal: Refusal, seat: Seat | None) -> Button | None:
    """How a seat can make a refused move all the same."""
    remedy = refusal.remedy or ""
    if remedy not in _REMEDIES or (remedy == "override" and seat and not seat.gm):
        return None
    return Button(_REMEDIES[remedy], {remedy: True})


def preview_form(table: SeenTable, seat: Seat, data: dict[str, Any]) -> FormPreview:
    form = table.game.form(data.get("move"))
    plain = FormPreview(form.title, _own_buttons(form, data), still_to_do=form.still_to_do(data))
    if issubclass(form.move, Addendum) and (entry := entry_of(table, data)):
        plain = plain._replace(heading=form.move.invitation(entry) or form.title)
    options = options_of(form.move).values()
    missing = [each for each in options if each.required and data.get(each.name) in ("", None)]
    if unpicked := [each.label.lower() for each in missing if each.spec.lookup]:
        return plain._replace(still_to_do=f"Choose the {unpicked[0]}.")
    if plain.still_to_do or missing:
        return plain
    move = None
    try:
        if form.pickers:
            option, find = form.pickers
            plain = plain._replace(matchings=find(table.state, data))
            data = data | {option: [each.line for each in plain.matchings if each.picked]}
        move = table.resolved(table.game.decode(data))
        plain = plain._replace(raised=form.adjust(table.state, asdict(move)).promoted)
        if form.heading:
            plain = plain._replace(heading=form.heading(move, table.state))
        if form.verb_for:
            plain = plain._replace(buttons=[Button(form.verb_for(move, table.state, seat), {})])
        return _ways(table, seat, move, plain)
    except Refusal as refusal:
        if refusal.code == "no-change" and move and form.pickers:
            # What it found is still worth seeing, since another choice may change something.
            plain = plain._replace(preview=move.preview(table.state))
        unfinished = refusal.code == "no-change" and form.edits
        return plain._replace(refusal="" if unfinished else refusal.message)


def _own_buttons(form: Form, data: dict[str, Any]) -> list[Button]:
    """Those of its ways that agree with what is already settled."""
    fitting = [
        way
        for way in form.buttons
        if all(data.get(name, value) == value for name, value in way.options.items())
    ]
    return fitting or [Button(form.button, {})]


def _ways(table: SeenTable, seat: Seat, move: Move, plain: FormPreview) -> FormPreview:
    """Where a refusal has a remedy that this seat may use, the button offers it."""
    (label, own), *other_ways = plain.buttons
    move, added, refused = replace(move, **own), dict[str, Any](), ""
    while True:
        try:
            preview = table.preview(replace(move, **added))
            break
        except Refusal as refusal:
            if refusal.remedy == "stand_in" and "stand_in" not in added:
                label = f"{label} for {move.entitled_seats(table.state)[0].name}"
                added["stand_in"] = True
            elif refusal.remedy == "override" and seat.gm and "override" not in added:
                label, refused, added["override"] = "Override", refusal.message, True
            elif refusal.remedy == "overwrite" and "overwrite" not in added:
                # It still goes by the view that it began on, so that its text is merged.
                label, refused, added["overwrite"] = _REMEDIES["overwrite"], refusal.message, True
            elif refusal.code == "changed" and not move.merges and "seen" not in added:
                # Their own text stays in the form, beside the one that it would replace.
                label, refused, added["seen"] = _REMEDIES["overwrite"], refusal.message, table.seq
            elif (ask := _ask(table, seat, move, added)) and _is_allowed(table, move, ask):
                # It cannot be made as it is, but its player could add what it lacks.
                return plain._replace(buttons=[ask], refusal=refusal.message)
            else:
                raise
    if move.seen is None:
        # The button stands for the terms that are drawn beside it.
        added["seen"] = table.seq
    buttons = [Button(name, {**options, **added}) for name, options in [(label, own), *other_ways]]
    if "overwrite" in added and (theirs := _keeping_theirs(table, move)):
        buttons.append(theirs)
    if not seat.real_dice and table.needs_dice(replace(move, **added)):
        buttons.append(Button("Use real dice", {**own, **added, "dice": []}))
    if ask := _ask(table, seat, move, added):
        # Whoever plays every seat has less need to call on one.
        buttons.insert(0 if table.seat else len(buttons), ask)
    return plain._replace(buttons=buttons, preview=preview, refusal=refused)


def _keeping_theirs(table: SeenTable, move: Move) -> Button | None:
    """The button that makes the rest of an edit, without the values that someone else has set."""
    if not isinstance(move, Edit) or move.seen is None:
        return None
    then, now = (
        move.overwritten_values(table.state_at(move.seen)),
        move.overwritten_values(table.state),
    )
    theirs = dict.fromkeys(name for name in now if now[name] != then.get(name))
    button = Button("Keep theirs, and save the rest", theirs)
    return button if _is_allowed(table, move, button) else None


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

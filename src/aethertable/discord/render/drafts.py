"""A move that is being filled in: its fields, and what has been entered in them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from msgspec.structs import replace

from aethertable.discord.actions import Draft
from aethertable.discord.render.messages import MOST_PICKS
from aethertable.engine.model.options import Option, options_of
from aethertable.engine.model.records import Character
from aethertable.engine.table.seen import SeenEntry, SeenTable
from aethertable.engine.ui.forms import Form
from aethertable.host.sessions import SeatSession
from aethertable.present.forms.fields import (
    SHEET_OPTIONS,
    FormField,
    form_fields,
    from_entry,
    prompts_for,
)
from aethertable.refusal import Refusal
from aethertable.text.names import find


def blank_draft(session: SeatSession, move: str) -> Draft:
    """If the likeliest character has nothing to make it with, it starts on one who has."""
    (_, table, seat), draft = session, Draft({"move": move})
    cast = table.state.all(Character) if "character" in options_of(table.game.move(move)) else []
    others = sorted(cast, key=lambda each: each.owner != seat.id)
    for each in (draft, *(replace(draft, entered={"character": each.ref}) for each in others)):
        with suppress(Refusal):
            fields_of(session, each)
            return each
    return draft


def form_of(session: SeatSession, draft: Draft) -> Form:
    return session.table.game.form(draft.settled["move"])


def fields_of(session: SeatSession, draft: Draft) -> dict[str, FormField]:
    """Each holds what it would be made with."""
    (_, table, seat), form = session, form_of(session, draft)
    own = _own_fields(table, form, draft)
    spec = draft.settled | {name: int(own[name].value) for name in own.keys() & {"entry"}}
    entered = from_entry(table, form, spec) | draft.entered
    prompts = prompts_for(table, form, draft.settled)
    fields = {
        name: each if each.picks else replace(each, value=entered.get(name, each.value))
        for each in form_fields(table.state, seat, form, draft.settled, entered, prompts)
        if (name := each.option.name)
    }
    return {
        name: replace(each, value=None) if name in draft.unmatched else each
        for name, each in (fields | own).items()
    }


def _own_fields(table: SeenTable, form: Form, draft: Draft) -> dict[str, FormField]:
    """What a page has no field for: faces given ahead, and an entry that it would tap."""
    options, fields = options_of(form.move), {}
    if "dice" in draft.entered:
        fields["dice"] = FormField(options["dice"].placed("main"), draft.entered["dice"])
    if "entry" not in draft.settled and (entries := entries_for(table, draft.settled["move"])):
        picked = str(draft.entered.get("entry") or next(iter(entries)))
        picks = dict(islice(entries.items(), MOST_PICKS - 1))
        picks[picked] = entries.get(picked, picked)
        if picked.isdecimal():
            option = replace(options["entry"], required=True)
            fields["entry"] = FormField(option, picked, tuple(picks.items()))
    return fields


def move_of(form: Form, draft: Draft, fields: Mapping[str, FormField]) -> dict[str, Any]:
    """An edit has only what was changed, and any other move leaves out what was left blank."""

    def is_given(name: str, field: FormField) -> bool:
        if form.edits:
            return name in draft.entered or bool(field.picks)
        return name in draft.entered or not (field.value in ("", None) or field.value is False)

    given = {name: each.value for name, each in fields.items() if is_given(name, each)}
    opened_at = {"seen": draft.seen} if form.edits or form.as_opened else {}
    return given | draft.settled | opened_at


def with_value(form: Form, draft: Draft, option: Option, value: object) -> Draft:
    """An edit of another thing starts from that thing's values."""
    entered, options = draft.entered, options_of(form.move)
    is_subject = option.spec.lookup and (option.required or option.name in SHEET_OPTIONS)
    if (form.edits and is_subject) or (form.from_entry and option.name == "entry"):
        entered = {name: entered[name] for name in entered if options[name].spec.lookup}
    unmatched = {name: fault for name, fault in draft.unmatched.items() if name != option.name}
    return replace(draft, entered=entered | {option.name: value}, picking="", unmatched=unmatched)


def with_typed(session: SeatSession, draft: Draft, typed: Mapping[str, Any]) -> Draft:
    """Bad text stays, for its writer to mend."""
    form = form_of(session, draft)
    given = [option for name, option in options_of(form.move).items() if name in typed]
    # A spell is looked for on its sheet, and an edit's text goes with what it edits.
    given.sort(key=lambda each: (each.name not in (*SHEET_OPTIONS, "entry"), not each.spec.lookup))
    for option in given:
        name, spec = option.name, option.spec
        is_picked = spec.lookup or (spec.among and not spec.only_suggests)
        field = fields_of(session, draft).get(name) if is_picked else None
        try:
            value = _picked(field, str(typed[name])) if field else _checked(option, typed[name])
        except Refusal as refusal:
            if field:
                draft = replace(draft, unmatched=draft.unmatched | {name: refusal.message})
                continue
            value = typed[name]
        draft = with_value(form, draft, option, value)
    return draft


def _checked(option: Option, typed: object) -> object:
    if typed == "" and option.kind in ("number", "choice") and not option.many:
        return option.default
    return option.check(typed)


def _picked(field: FormField, typed: str) -> str:
    if not typed or typed in dict(field.picks):
        return typed
    spec = field.option.spec
    noun = spec.lookup.noun if spec.lookup else field.option.label.lower()
    return find(typed, field.picks, lambda pick: pick[1], noun)[0]


_LOOKED_THROUGH = 200
_FITS: dict[str, Callable[[SeenEntry], bool]] = {
    "undo": lambda seen: seen.undoable and not seen.entry.asks_for_dice,
    "redo": lambda seen: seen.redoable,
    "reveal": lambda seen: seen.revealable,
    "edit-note": lambda seen: seen.editable,
}


def entries_for(table: SeenTable, move: str) -> dict[str, str]:
    """Each one's number and label, the latest first."""
    recent = islice(table.backwards(), _LOOKED_THROUGH) if move in _FITS else ()
    return {
        str(seen.entry.seq): f"{seen.entry.seq}: {seen.entry.headline[:200]}"
        for seen in recent
        if _FITS[move](seen)
    }

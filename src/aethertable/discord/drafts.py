"""A move that is being filled in: its fields, and what has been entered in them."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from aethertable.discord.actions import Action, Draft, Play
from aethertable.engine.display import Offer
from aethertable.engine.forms import Form
from aethertable.engine.options import Option, options_of
from aethertable.engine.seen import SeenTable
from aethertable.host.tables import Sitting
from aethertable.present.forms import Field, form_fields, from_entry, prompts_for
from aethertable.refusal import Refusal
from aethertable.words import find


def offered(table: SeenTable, offer: Offer, back: str = "", **about: str) -> Action:
    """`about` is what the offer stands beside, for a move that has such an option."""
    taken = options_of(table.game.move(offer.move))
    data = {name: about[name] for name in about if name in taken} | offer.as_data()
    return Play(data, back) if offer.instant else Draft(data, back)


def form_of(sitting: Sitting, draft: Draft) -> Form:
    return sitting.table.game.form(draft.settled["move"])


def fields_of(sitting: Sitting, draft: Draft) -> dict[str, Field]:
    """Each holds what it would be made with."""
    (_, table, seat), form = sitting, form_of(sitting, draft)
    entered = from_entry(table, form, draft.settled) | draft.entered
    prompts = prompts_for(table, form, draft.settled)
    return {
        name: each if each.picks else replace(each, value=entered.get(name, each.value))
        for each in form_fields(table.state, seat, form, draft.settled, entered, prompts)
        if (name := each.option.name)
    }


def move_of(form: Form, draft: Draft, fields: Mapping[str, Field]) -> dict[str, Any]:
    """An edit has only what was changed, and any other move leaves out what was left blank."""

    def is_given(name: str, field: Field) -> bool:
        if form.edits:
            return name in draft.entered or bool(field.picks)
        return name in draft.entered or not (field.value in ("", None) or field.value is False)

    given = {name: each.value for name, each in fields.items() if is_given(name, each)}
    opened_at = {"seen": draft.seen} if form.edits or form.as_opened else {}
    return given | draft.settled | opened_at


def with_value(form: Form, draft: Draft, option: Option, value: object) -> Draft:
    """An edit of another thing starts from that thing's values."""
    entered, options = draft.entered, options_of(form.move)
    if form.edits and option.about.lookup:
        entered = {name: entered[name] for name in entered if options[name].about.lookup}
    return replace(draft, entered=entered | {option.name: value}, picking="")


def with_typed(sitting: Sitting, draft: Draft, typed: Mapping[str, Any]) -> tuple[Draft, list[str]]:
    """And the faults of what it could not take. Other bad text stays, for its writer to mend."""
    form, faults = form_of(sitting, draft), []
    for name, option in options_of(form.move).items():
        if name not in typed:
            continue
        is_picked = option.about.lookup or (option.about.among and not option.about.free)
        field = fields_of(sitting, draft).get(name) if is_picked else None
        try:
            value = _picked(field, str(typed[name])) if field else _checked(option, typed[name])
        except Refusal as refusal:
            if field:
                faults.append(refusal.message)
                continue
            value = typed[name]
        draft = with_value(form, draft, option, value)
    return draft, faults


def _checked(option: Option, typed: object) -> object:
    if typed == "" and option.kind in ("number", "choice") and not option.many:
        return option.default
    return option.check(typed)


def _picked(field: Field, typed: str) -> str:
    if not typed or typed in dict(field.picks):
        return typed
    about = field.option.about
    noun = about.lookup.noun if about.lookup else field.option.label.lower()
    return find(typed, field.picks, lambda pick: pick[1], noun)[0]

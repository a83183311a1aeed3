"""A move's dialog: its fields, and its outlook as they are filled in."""

from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from aethertable.engine.model.options import Option, help_of, options_of
from aethertable.engine.rules.moves import Addendum
from aethertable.engine.ui.forms import Form
from aethertable.features.reference import all_rules
from aethertable.host.sessions import SeatSession
from aethertable.host.uploads import with_uploads
from aethertable.present.forms.fields import (
    entry_of,
    form_fields,
    from_entry,
    prompts_for,
    subjects,
    with_refs,
)
from aethertable.present.forms.preview import preview_form
from aethertable.present.table import views
from aethertable.refusal import Refusal
from aethertable.web.auth import seated
from aethertable.web.context import context_of
from aethertable.web.pages.templating import PanelContext, macro
from aethertable.web.replies import json
from aethertable.web.requests import field, received_json

MOST_DRAFTS = 100


def _checked(option: Option, value: object) -> object:
    """An offer can settle that an option is left out."""
    return None if value is option.default is None and not option.required else option.check(value)


def _known(form: Form, settled: dict[str, Any]) -> dict[str, Any]:
    options = options_of(form.move)
    return {name: _checked(options[name], settled[name]) for name in settled if name in options}


@seated
def dialog(request: Request, sitting: SeatSession) -> Response:
    _, table, seat = sitting
    body = received_json(request, ("settled", "entered"))
    settled = field(body, "settled", dict)
    form = table.game.form(settled.get("move"))
    known = _known(form, settled)
    entered = from_entry(table, form, known) | field(body, "entered", dict, {})
    known = with_refs(table.state, seat, form, known, entered)
    fields = form_fields(table.state, seat, form, known, entered, prompts_for(table, form, known))
    typed = (each for each in fields if not each.option.spec.files)
    values = {each.option.name: each.value for each in typed if each.picks or not form.edits}
    fields = [each for each in fields if not form.pickers or each.option.name != form.pickers[0]]
    opened_at = {"seen": table.seq} if form.edits or form.as_opened else {}
    outlook = preview_form(table, seat, values | settled | opened_at)
    rule = all_rules(table.game).get(form.rule)
    help, others = form.help or help_of(form.move), form.related(table.state, values | known)
    at = PanelContext(table.game, gm_powers=views.has_gm_powers(table.game, seat))
    draw = macro("moves", "dialog")
    about = [] if form.heading else subjects(table.state, form, known)
    return HTMLResponse(draw(form, help, about, fields, outlook, rule, table.seq, others, at))


@seated
def outlook(request: Request, sitting: SeatSession) -> Response:
    _, table, seat = sitting
    data = with_uploads(context_of(request).host.database, sitting, received_json(request))
    found = preview_form(table, seat, data)
    return HTMLResponse(macro("moves", "outlook")(table.game.form(data["move"]), found))


def _has_gone(sitting: SeatSession, settled: object) -> bool:
    _, table, seat = sitting
    if not isinstance(settled, dict):
        raise Refusal("invalid", "Each of the forms must be an object.")
    try:
        form = table.game.form(settled.get("move"))
        with_refs(table.state, seat, form, _known(form, settled), {})
    except Refusal:
        return True
    if entry := entry_of(table, settled):
        seen = table.entry(entry.seq)
        return seen.undone or (issubclass(form.move, Addendum) and seen.added_to)
    return "question" in settled and table.state.find(str(settled["question"])) is None


@seated
def gone(request: Request, sitting: SeatSession) -> Response:
    """The places, among some unfinished forms, of those whose subject is closed or removed."""
    forms = field(received_json(request, ("forms",)), "forms", list)[:MOST_DRAFTS]
    return json([place for place, settled in enumerate(forms) if _has_gone(sitting, settled)])


ROUTES = [
    Route("/t/{table}/{seat}/gone", gone, methods=["POST"]),
    Route("/t/{table}/{seat}/form", dialog, methods=["POST"]),
    Route("/t/{table}/{seat}/outlook", outlook, methods=["POST"]),
]

"""A move's dialog: its fields, and its preview as they are filled in."""

from collections.abc import Mapping
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from aethertable.engine.model.options import Option, options_of
from aethertable.host.sessions import SeatSession
from aethertable.host.uploads import with_uploads
from aethertable.present.forms.open_form import OpenForm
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
    """Check a settled value. An offer gives None to settle that an option is left out."""
    is_left_out = value is None and option.default is None and not option.required
    return None if is_left_out else option.check(value)


def _open_form(
    session: SeatSession, settled: Mapping[str, Any], entered: Mapping[str, Any] = {}
) -> OpenForm:
    form = session.table.game.form(settled.get("move"))
    options = options_of(form.move)
    checked = {name: _checked(options[name], settled[name]) for name in settled if name in options}
    # The page's script puts back the rest: uploads, and an edit's text once it has read the old.
    entered = {
        name: entered[name]
        for name, option in options.items()
        if name in entered and (option.spec.is_picked if form.edits else not option.spec.files)
    }
    return OpenForm(session.table, session.seat, {**settled, **checked}, entered)


@seated
def dialog(request: Request, session: SeatSession) -> Response:
    body, game = received_json(request, ("settled", "entered")), session.table.game
    form = _open_form(session, field(body, "settled", dict), field(body, "entered", dict, {}))
    context = PanelContext(game, gm_powers=views.has_gm_powers(game, session.seat))
    return HTMLResponse(macro("moves", "dialog")(form, form.preview(), context))


@seated
def outlook(request: Request, session: SeatSession) -> Response:
    """Draw the parts of a dialog that change as it is filled in."""
    _, table, seat = session
    data = with_uploads(context_of(request).host.database, session, received_json(request))
    preview = preview_form(table, seat, data)
    return HTMLResponse(macro("moves", "changing_parts")(table.game.form(data["move"]), preview))


def _has_gone(session: SeatSession, settled: object) -> bool:
    if not isinstance(settled, dict):
        raise Refusal("invalid", "Each of the forms must be an object.")
    try:
        form = _open_form(session, settled)
    except Refusal:
        return True
    return form.subject_has_gone()


@seated
def gone(request: Request, session: SeatSession) -> Response:
    """Say which of some unfinished forms are about a thing that has been closed or removed."""
    forms = field(received_json(request, ("forms",)), "forms", list)[:MOST_DRAFTS]
    return json([place for place, settled in enumerate(forms) if _has_gone(session, settled)])


ROUTES = [
    Route("/t/{table}/{seat}/gone", gone, methods=["POST"]),
    Route("/t/{table}/{seat}/form", dialog, methods=["POST"]),
    Route("/t/{table}/{seat}/outlook", outlook, methods=["POST"]),
]

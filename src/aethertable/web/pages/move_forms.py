"""A move's dialog: its fields, what it would do, and the ways in which it can be made."""

from asyncio import to_thread
from typing import Any, NamedTuple

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from aethertable.engine.display import Preview
from aethertable.engine.moves import CallableRoll, Move
from aethertable.engine.options import help_of, options_of
from aethertable.engine.seen import SeenTable
from aethertable.engine.state import Seat
from aethertable.present.forms import form_fields
from aethertable.refusal import Refusal
from aethertable.tools.reference import all_rules
from aethertable.web.pages.rendering import macro
from aethertable.web.requests import body_of, field, sitting_of


class Button(NamedTuple):
    label: str
    options: dict[str, Any]
    """What it adds to the move."""


class Outlook(NamedTuple):
    heading: str
    buttons: list[Button]
    preview: Preview = Preview()
    refusal: str = ""


def _outlook(table: SeenTable, seat: Seat, data: dict[str, Any]) -> Outlook:
    form = table.game.form(data.get("move"))
    plain = Outlook(form.title, [Button(form.button, {})])
    if any(o.required and data.get(o.name) in ("", None) for o in options_of(form.move).values()):
        return plain
    try:
        move = table.pinned(table.game.decode(data))
        if form.heading:
            plain = plain._replace(heading=form.heading(move, table.state))
        return _ways(table, seat, move, plain)
    except Refusal as refusal:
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
            else:
                raise
    if move.seen is None:
        # The button stands for the terms that are drawn beside it.
        added["seen"] = table.seq
    buttons = [Button(label, added)]
    if not seat.real_dice and table.needs_dice(replace(move, **added)):
        buttons.append(Button("Use real dice", added | {"dice": []}))
    if seat.gm and isinstance(move, CallableRoll):
        owner = table.state.owner(move.subject(table.state))
        if owner and owner != seat:
            buttons.insert(0, Button(f"Ask {owner.name}", added | {"call": True}))
    return Outlook(plain.heading, buttons, preview, refused)


async def dialog(request: Request) -> Response:
    _, table, seat = await sitting_of(request)
    body = await body_of(request, ("settled", "entered"))
    settled = field(body, "settled", dict)
    form = table.game.form(settled.get("move"))
    options = options_of(form.move)
    known = {name: options[name].check(settled[name]) for name in settled if name in options}
    fields = form_fields(table.state, seat, form, known, field(body, "entered", dict, {}))
    values = {each.option.name: each.value for each in fields if each.picks or not form.edits}
    opened_at = {"seen": table.seq} if form.edits or form.as_opened else {}
    outlook = await to_thread(_outlook, table, seat, values | settled | opened_at)
    rule = all_rules(table.game).get(form.rule)
    return HTMLResponse(
        macro("moves", "dialog")(
            form, form.help or help_of(form.move), fields, outlook, rule, table.seq
        )
    )


async def outlook(request: Request) -> Response:
    _, table, seat = await sitting_of(request)
    found = await to_thread(_outlook, table, seat, await body_of(request))
    return HTMLResponse(macro("moves", "outlook")(found))


ROUTES = [
    Route("/t/{table}/{seat}/form", dialog, methods=["POST"]),
    Route("/t/{table}/{seat}/outlook", outlook, methods=["POST"]),
]

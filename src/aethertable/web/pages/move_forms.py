"""A move's dialog: its fields, what it would do, and the ways in which it can be made."""

from asyncio import to_thread
from typing import Any, NamedTuple

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from aethertable.engine.display import Preview
from aethertable.engine.moves import CallableRoll, Move
from aethertable.engine.options import options_of
from aethertable.engine.state import Seat
from aethertable.engine.table import WholeTable
from aethertable.present.forms import form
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


def _outlook(table: WholeTable, seat: Seat, data: dict[str, Any]) -> Outlook:
    kind = table.game.move(data.get("move"))
    verb = kind.verb or kind.title()
    plain = Outlook(kind.title(), [Button(verb, {})])
    if any(o.required and data.get(o.name) in ("", None) for o in options_of(kind).values()):
        return plain
    try:
        move = table.game.decode(data).pinned(table.state.seen_by(seat), seat)
        plain = plain._replace(heading=move.heading(table.state))
        return _ways(table, seat, move, plain)
    except Refusal as refusal:
        unfinished = refusal.code == "no-change" and kind.edits
        return plain._replace(refusal="" if unfinished else refusal.message)


def _ways(table: WholeTable, seat: Seat, move: Move, plain: Outlook) -> Outlook:
    """Where a refusal has a remedy that this seat may use, the button offers it."""
    label, added, refused = plain.buttons[0].label, dict[str, Any](), ""
    while True:
        try:
            preview = table.preview(replace(move, **added), seat)
            break
        except Refusal as refusal:
            if refusal.remedy == "stand_in" and "stand_in" not in added:
                label = f"{label} for {move.entitled(table.state)[0].name}"
            elif refusal.remedy == "override" and seat.gm and "override" not in added:
                label, refused = "Override", refusal.message
            else:
                raise
            added[refusal.remedy] = True
    buttons = [Button(label, added)]
    if not seat.real_dice and table.needs_dice(replace(move, **added), seat):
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
    kind = table.game.move(settled.get("move"))
    options = options_of(kind)
    known = {name: options[name].check(settled[name]) for name in settled if name in options}
    fields = form(table.state.seen_by(seat), seat, kind, known, field(body, "entered", dict, {}))
    values = {each.option.name: each.value for each in fields if each.picks or not kind.edits}
    outlook = await to_thread(_outlook, table, seat, values | settled)
    rule = all_rules(table.game).get(kind.rule)
    return HTMLResponse(macro("moves", "dialog")(kind, fields, outlook, rule))


async def outlook(request: Request) -> Response:
    _, table, seat = await sitting_of(request)
    found = await to_thread(_outlook, table, seat, await body_of(request))
    return HTMLResponse(macro("moves", "outlook")(found))


ROUTES = [
    Route("/t/{table}/{seat}/form", dialog, methods=["POST"]),
    Route("/t/{table}/{seat}/outlook", outlook, methods=["POST"]),
]

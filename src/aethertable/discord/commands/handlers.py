"""Carrying out an action. The channel hears of a move from its follower; replies are private."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from aethertable.discord.actions import (
    Action,
    Ask,
    Button,
    Draft,
    Look,
    More,
    Play,
    Read,
    Sit,
    ToWeb,
)
from aethertable.discord.caller import Visit
from aethertable.discord.commands import seats
from aethertable.discord.render import forms, markup, private_views
from aethertable.discord.render.buttons import TAKE_A_SEAT
from aethertable.discord.render.drafts import with_typed
from aethertable.discord.render.messages import Message, in_menus, in_rows, remark
from aethertable.discord.render.questions import question, secret_questions
from aethertable.discord.render.text import plain, small
from aethertable.engine.history.undo import UndoOrRedo
from aethertable.engine.model.entries import made_by
from aethertable.engine.model.options import options_of
from aethertable.engine.rules.questions import Question
from aethertable.engine.table.seen import SeenEntry, SeenTable
from aethertable.host.sessions import SeatSession
from aethertable.present.forms.preview import remedy_for
from aethertable.present.table import views
from aethertable.refusal import Refusal
from aethertable.text.phrases import listed

_UNNAMED = [small("Done. Nobody is told that it was you.")]


def act(visit: Visit, action: Action, typed: Mapping[str, str] = {}) -> list[Message]:
    """`typed` is what a dialog sent back."""
    match action:
        case Play():
            return play(visit, action)
        case Draft():
            return [forms.form(visit.sit(), action)]
        case Ask():
            return _take_typed(visit, action, typed)
        case Look(place="invite"):
            return [seats.invitation(visit)]
        case Look():
            return [private_views.look(visit, action.place)]
        case Sit():
            return [sit(visit, action)]
        case ToWeb():
            return [seats.link_to_seat(visit, action.settled)]
        case Read():
            return [Message(action.lines, aside=True)]
        case More():
            return [Message([plain(action.prompt)], in_menus(action.prompt, action.picks, most=4))]


def refused(refusal: Refusal) -> Message:
    return remark(refusal.message, *([TAKE_A_SEAT] if refusal.code == "no-seat" else []))


def sit(visit: Visit, sitting: Sit) -> Message:
    player, seen = sitting.player or visit.name, visit.look()
    if seen.seat and not seen.is_watcher and sitting.player not in ("", seen.seat.name):
        return remark(f"You already sit here as {seen.seat.name}; /me changes your name.")
    try:
        seats.sit_down(visit, player, sitting.asking)
    except Refusal as refusal:
        if refusal.remedy == "ask":
            asking = Button("That is me: ask for it", Sit(player, asking=True))
            return remark(f"{refusal.message} To choose a name, give it to /sit.", asking)
        raise
    return private_views.look(visit, "guide")


def _take_typed(visit: Visit, asked: Ask, typed: Mapping[str, str]) -> list[Message]:
    before = {box.option: box.value for box in asked.boxes}
    changed = {name: text for name, text in typed.items() if text != before.get(name, text)}
    if isinstance(asked.then, Play):
        return play(visit, replace(asked.then, data=asked.then.data | changed))
    sitting = visit.sit()
    return [forms.form(sitting, with_typed(sitting, asked.then, changed))]


def open_form(visit: Visit, data: Mapping[str, Any]) -> Message:
    """With whatever was typed already in it."""
    sitting = visit.sit()
    return forms.form(sitting, _as_draft(sitting, data))


def _as_draft(sitting: SeatSession, data: Mapping[str, Any], back: str = "") -> Draft:
    options = options_of(sitting.table.game.move(data["move"]))
    unasked = {name for name, each in options.items() if each.display.place == "nowhere"}
    if data.get("dice"):
        unasked.remove("dice")
    # The form's own buttons offer these again.
    kept = unasked - {"dice", "stand_in", "override", "seen", "call"} | {"move"}
    draft = Draft({name: data[name] for name in data if name in kept}, back, seen=data.get("seen"))
    return with_typed(sitting, draft, {name: data[name] for name in data if name not in unasked})


def play(visit: Visit, action: Play) -> list[Message]:
    data, seen = action.data, visit.look()
    if seen.is_watcher and seen.game.move(data["move"]).anonymous and seats.may_sit(visit):
        # To sit down first would tell everyone who it was.
        visit.host.play_as(visit.linked.table, seen.game.decode(data), None)
        return [Message(_UNNAMED)]
    sitting = visit.sit()
    try:
        _require_own_question(sitting, data)
        if warning := _warning(sitting, data):
            return [warning]
        (_, table, _), made = visit.host.play(sitting.head.id, visit.account, data, visit.key)
    except Refusal as refusal:
        return _ways_on(visit.sit(), action, refusal)
    messages = []
    if action.back:
        with suppress(Refusal):
            messages.append(private_views.look(visit, action.back))
    if lines := _unposted(table, made):
        revealing = Button("Reveal to everyone", Play({"move": "reveal", "entry": made.entry.seq}))
        buttons = [revealing] if made.revealable and made.entry.rolls else []
        messages.append(Message(lines, in_rows(buttons)))
    asked = [each for each in secret_questions(table) if made_by(each.id, made.entry.seq)]
    return messages + [question(table, each) for each in asked[: private_views.MOST_QUESTIONS]]


def _require_own_question(sitting: SeatSession, data: Mapping[str, Any]) -> None:
    """A GM may answer for anyone, but in a channel everyone's buttons lie side by side."""
    _, table, seat = sitting
    asked = table.state.find(str(data.get("question")))
    if not (seat.gm and isinstance(asked, Question)) or asked.outside_play or "stand_in" in data:
        return
    if seat not in (askees := asked.asked_seats(table.state)):
        names = listed([each.name for each in askees], "or")
        raise Refusal("not-yours", f"That is up to {names}, unless you stand in.", "stand_in")


def _warning(sitting: SeatSession, data: Mapping[str, Any]) -> Message | None:
    """An undo asks first, if it would take back more than the seat's own move."""
    table = sitting.table
    if "seen" in data or not issubclass(table.game.move(data["move"]), UndoOrRedo):
        return None
    whole = {**data, "rewind": True}
    preview = table.preview(table.game.decode(whole))
    if not preview.warnings:
        return None
    going = Button("Go ahead", Play(whole | {"seen": table.seq}), style="danger")
    return Message(markup.preview(preview), [(going,)])


def _unposted(table: SeenTable, made: SeenEntry) -> list[str]:
    """What the seat should know of its move, and the channel will not tell it."""
    if table.game.move(made.entry.name).anonymous:
        return _UNNAMED
    own, shared = markup.entry(table, made), table.public()
    return own if own != markup.entry(shared, shared.entry(made.entry.seq)) else []


def _ways_on(sitting: SeatSession, action: Play, refusal: Refusal) -> list[Message]:
    """The reason, and buttons that keep whatever was typed."""
    (_, table, seat), data = sitting, action.data
    if remedy := remedy_for(refusal, seat):
        insisting = replace(action, data=data | remedy.options)
        return [remark(refusal.message, Button(remedy.label, insisting, style="primary"))]
    asked = table.state.find(str(data.get("question")))
    if isinstance(asked, Question) and refusal.code == "changed":
        again = question(table, views.open_question(table.game, table.state, asked))
        return [replace(again, lines=[f"⚠️ {plain(refusal.message)}", *again.lines], aside=True)]
    buttons = []
    if data["move"] != "answer" and data.keys() - {"move", "seen"}:
        with suppress(Refusal):
            buttons.append(Button("Open the form", _as_draft(sitting, data, action.back)))
    return [remark(refusal.message, *buttons)]

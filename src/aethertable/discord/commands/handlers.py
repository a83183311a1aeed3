"""What each action does. Replies are private: `sync` tells the channel about a move."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from aethertable.discord import actions
from aethertable.discord.actions import Button, Draft, Play
from aethertable.discord.caller import Caller
from aethertable.discord.commands import option_words, seats
from aethertable.discord.commands.old_buttons import made_current
from aethertable.discord.render import private_views, story_and_sheets
from aethertable.discord.render.buttons import TAKE_A_SEAT
from aethertable.discord.render.drafts import DraftForm
from aethertable.discord.render.escapes import bold, handle, paragraphs, plain, small
from aethertable.discord.render.forms import form_message
from aethertable.discord.render.messages import (
    Message,
    in_menus,
    in_pages,
    in_rows,
    remark,
    split_lines,
)
from aethertable.discord.render.questions import question, secret_questions
from aethertable.engine.history.undo import UndoOrRedo
from aethertable.engine.model.entries import made_by
from aethertable.engine.model.options import options_of
from aethertable.engine.rules.questions import Question
from aethertable.engine.table.seen import SeenEntry, SeenTable
from aethertable.host.sessions import SeatSession
from aethertable.present.forms.preview import remedy_for
from aethertable.present.table import views
from aethertable.refusal import Refusal
from aethertable.rulesets.reading.mistakes import BadGameFile
from aethertable.text.phrases import counted, listed

_DONE_ANONYMOUSLY = [small("Done. Nobody is told that it was you.")]


def act(caller: Caller, action: actions.Action, typed: Mapping[str, str] = {}) -> list[Message]:
    """Carry out an action, and return the replies. `typed` holds the values from a dialog."""
    if isinstance(action, Play | Draft | actions.Ask):
        action = made_current(caller.seen_table().game, action)
    match action:
        case actions.Play():
            return play(caller, action)
        case actions.Draft():
            return [form_message(DraftForm.of(caller.session(), action))]
        case actions.Ask():
            return _submit_dialog(caller, action, typed)
        case actions.Look(place="invite"):
            return [seats.invitation(caller)]
        case actions.Look():
            return [private_views.place_message(caller, action.place)]
        case actions.Sit():
            return [sit(caller, action)]
        case actions.ToWeb():
            return [seats.link_to_seat(caller, action.settled)]
        case actions.Read():
            return in_pages(action.lines)
        case actions.More():
            return [Message([plain(action.prompt)], in_menus(action.prompt, action.picks, most=4))]


def refusal_messages(refusal: Refusal) -> list[Message]:
    """Give the reason for a refusal. A file's mistakes take as many messages as they need."""
    if isinstance(refusal, BadGameFile):
        heading = bold(f"That file has {counted(len(refusal.mistakes), 'mistake')}.")
        parts = split_lines([heading, *paragraphs(refusal.message)])
        return [Message(lines, aside=True) for lines in parts]
    return [remark(refusal.message, *([TAKE_A_SEAT] if refusal.code == "no-seat" else []))]


def sit(caller: Caller, action: actions.Sit) -> Message:
    player, seen = action.player or caller.name, caller.seen_table()
    if seen.seat and not seen.is_watcher and action.player not in ("", seen.seat.name):
        return remark(f"You already sit here as {seen.seat.name}; /me changes your name.")
    try:
        seats.sit_down(caller, player, action.asking)
    except Refusal as refusal:
        if refusal.remedy == "ask":
            asking = Button("That is me: ask for it", actions.Sit(player, asking=True))
            return remark(f"{refusal.message} To choose a name, give it to /sit.", asking)
        raise
    return private_views.place_message(caller, "guide")


def _submit_dialog(caller: Caller, asked: actions.Ask, typed: Mapping[str, str]) -> list[Message]:
    texts = [(box, typed.get(handle(box.option), box.value)) for box in asked.boxes]
    changed = {box.option: text for box, text in texts if text != box.value and not box.numbers}
    if isinstance(asked.then, Play):
        return play(caller, replace(asked.then, data=asked.then.data | changed))
    form, faults = DraftForm.of(caller.session(), asked.then), []
    for box, text in (each for each in texts if each[0].numbers):
        fields = [each for name, each in form.fields.items() if name in box.numbers]
        for line in _new_lines(box.value, text):
            try:
                field, value = option_words.read_part(line, fields)
                changed[field.option.name] = value
            except Refusal as refusal:
                faults.append(refusal.message)
    remarks = [remark("\n".join(faults))] if faults else []
    return [form_message(form.with_typed(changed)), *remarks]


def _new_lines(before: str, after: str) -> list[str]:
    old = {"", *map(str.strip, before.splitlines())}
    return [line for line in map(str.strip, after.splitlines()) if line not in old]


def open_form(caller: Caller, data: Mapping[str, Any]) -> Message:
    """Show a move's form, with the options that were typed already in it."""
    return form_message(_form_holding(caller.session(), data))


def _form_holding(session: SeatSession, data: Mapping[str, Any], back: str = "") -> DraftForm:
    options = options_of(session.table.game.move(data["move"]))
    unasked = {name for name, each in options.items() if each.display.place == "nowhere"}
    if data.get("dice"):
        unasked.remove("dice")
    # The form's own buttons add these.
    offered_again = {"dice", "stand_in", "override", "seen", "call"}
    settled = {name: data[name] for name in data if name in {"move", *unasked} - offered_again}
    typed = {name: data[name] for name in data if name not in unasked}
    return DraftForm.of(session, Draft(settled, back, seen=data.get("seen"))).with_typed(typed)


def play(caller: Caller, action: Play) -> list[Message]:
    data, seen = action.data, caller.seen_table()
    if seen.is_watcher and seen.game.move(data["move"]).anonymous and seats.known_invite(caller):
        # Taking a seat first would tell everyone who made the move.
        caller.host.play_as(caller.linked.table, seen.game.decode(data), None)
        return [Message(_DONE_ANONYMOUSLY)]
    session = caller.session()
    try:
        _require_own_question(session, data)
        if warning := _undo_warning(session, data):
            return [warning]
        (_, table, _), made = caller.host.play(session.head.id, caller.account, data, caller.key)
    except Refusal as refusal:
        return _refusal_with_remedies(caller.session(), action, refusal)
    messages = []
    if action.back:
        with suppress(Refusal):
            messages.append(private_views.place_message(caller, action.back))
    if lines := _private_lines(table, made):
        revealing = Button("Reveal to everyone", Play({"move": "reveal", "entry": made.entry.seq}))
        buttons = [revealing] if made.revealable and made.entry.rolls else []
        messages.append(Message(lines, in_rows(buttons)))
    asked = [each for each in secret_questions(table) if made_by(each.id, made.entry.seq)]
    return messages + [question(table, each) for each in asked[: private_views.MOST_QUESTIONS]]


def _require_own_question(session: SeatSession, data: Mapping[str, Any]) -> None:
    """Make a GM confirm standing in, since in a channel everyone's buttons lie side by side."""
    _, table, seat = session
    asked = table.state.find(str(data.get("question")))
    if not (seat.gm and isinstance(asked, Question)) or asked.outside_play or "stand_in" in data:
        return
    if seat not in (askees := asked.asked_seats(table.state)):
        names = listed([each.name for each in askees], "or")
        raise Refusal("not-yours", f"That is up to {names}, unless you stand in.", "stand_in")


def _undo_warning(session: SeatSession, data: Mapping[str, Any]) -> Message | None:
    """Ask before an undo that would take back more than the seat's own move."""
    table = session.table
    if "seen" in data or not issubclass(table.game.move(data["move"]), UndoOrRedo):
        return None
    whole = {**data, "rewind": True}
    preview = table.preview(table.game.decode(whole))
    if not preview.warnings:
        return None
    going = Button("Go ahead", Play(whole | {"seen": table.seq}), style="danger")
    return Message(story_and_sheets.preview(preview), [(going,)])


def _private_lines(table: SeenTable, made: SeenEntry) -> list[str]:
    """The lines to show a seat about its own move, if the channel will not show them."""
    if table.game.move(made.entry.name).anonymous:
        return _DONE_ANONYMOUSLY
    own, shared = story_and_sheets.entry(table, made), table.public()
    return own if own != story_and_sheets.entry(shared, shared.entry(made.entry.seq)) else []


def _refusal_with_remedies(session: SeatSession, action: Play, refusal: Refusal) -> list[Message]:
    """Give the reason for a refusal, with buttons that keep whatever was typed."""
    (_, table, seat), data = session, action.data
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
            draft = _form_holding(session, data, action.back).as_draft()
            buttons.append(Button("Open the form", draft))
    return [remark(refusal.message, *buttons)]

"""Every button that can be reached at a busy table, without making a move, fits the limits."""

import dataclasses
from random import Random

import pytest

from aethertable import Refusal
from aethertable.discord.actions import Ask, Draft, Look, Play, ToWeb
from aethertable.discord.caller import Caller
from aethertable.discord.commands import handlers, seats
from aethertable.discord.render import components
from aethertable.discord.render.messages import split_to_fit
from aethertable.discord.render.private_views import panel_names
from aethertable.discord.render.rules import look_at
from aethertable.discord.sync import posts
from aethertable.games import GAMES
from aethertable.host.chat import channels as following
from aethertable.host.tokens import Account
from aethertable.present.table import views
from aethertable.rulesets.shipped import FILE_GAMES
from aethertable.store.chat import channels
from aethertable.value import tag_of
from tests.support.discord import limits
from tests.support.samples.busy_tables import busy_table


def as_sent(message):
    rows = components.rows(message, map(str, range(1_000)))
    built = [row.build()[0] for row in rows]
    return {"content": message.content, "components": built, "allowed_mentions": {}}


@pytest.mark.parametrize("game", GAMES)
def test_every_form_sheet_and_question_fits(site, game):
    ana, host, account = busy_table(site, game), site.context.host, Account("1")
    following.link(host, "2", host.head(ana.table), 0)
    channel = channels.find(host.database, "2")
    caller = Caller(host, "2", channel, account, "Ana", "key")
    ana.play("answer", question=_asking(caller, ana), choice="let-in")
    table = caller.session().table

    places = ["guide", "start", "table", "notebook"]
    places += [each.id for each in views.questions(table.game, table.state)]
    waiting = [*map(Look, places), *(Draft({"move": name}) for name in views.open_moves(table))]
    waiting.remove(Draft({"move": "answer"}))
    seen, chance, drafts = set(), Random(0), 0
    messages = [step.message for step in posts.pending_updates(host, channel)]
    messages += posts.standing_posts(following.watcher_session(host, channel).table, {}).values()
    while waiting:
        action = waiting.pop()
        if isinstance(action, Ask):
            boxes = [row.build()[0] for row in components.dialog(action)]
            limits.check_dialog({"title": "-", "custom_id": "-", "components": boxes})
            continue
        for message in _reply(caller, action):
            messages.append(message)
            for button in message.buttons:
                then = button.action
                is_change = isinstance(action, Draft) and isinstance(then, Draft)
                if isinstance(then, Play | ToWeb) or repr(then) in seen:
                    continue
                if is_change and (action.entered or action.picking or chance.random() > 0.1):
                    continue
                seen.add(repr(then))
                waiting.append(then)
        drafts += isinstance(action, Draft)
    for message in messages:
        for part in split_to_fit(message):
            limits.check_message(as_sent(part))
    assert drafts > len(views.open_moves(table))


def _reply(caller, action):
    try:
        return handlers.act(caller, action)
    except Refusal as refusal:
        assert refusal.message.endswith("to choose.")
        return []


def _asking(caller, ana):
    with pytest.raises(Refusal, match="Waiting for"):
        seats.sit_down(caller, "Ana", asking=True)
    return ana.view()["questions"][-1]["id"]


@pytest.mark.parametrize("game", FILE_GAMES)
def test_a_shipped_files_sheets_forms_and_rules_fit(site, game):
    caller = Caller(site.context.host, "2", None, Account("1"), "Ana", "key")
    seats.open_table(caller, game, None, "Night", "", example=True)
    caller = dataclasses.replace(caller, channel=channels.find(caller.host.database, "2"))
    table = caller.session().table
    actions = [Look(id) for id, _ in panel_names(table)]
    actions += [Draft({"move": tag_of(move)}) for move in table.game.own_moves]
    actions += map(look_at, table.game.screens.reference)
    messages = [message for action in actions for message in _reply(caller, action)]
    for part in (part for message in messages for part in split_to_fit(message)):
        limits.check_message(as_sent(part))
    assert len(messages) > len(actions) / 2

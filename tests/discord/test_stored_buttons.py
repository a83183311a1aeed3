"""A button in a channel lasts as long as its table, so these must always be read."""

import zlib

import pytest

from aethertable.discord import actions
from aethertable.discord.actions import Ask, Box, Button, Draft, Look, More, Play, Read, Sit, ToWeb
from aethertable.discord.commands.old_buttons import made_current
from aethertable.games import game_in_file
from aethertable.refusal import Refusal
from aethertable.store.chat import buttons
from tests.support.samples.game_files import LAMPLIGHTERS

STORED = b"""[
 {"type": "play", "data": {"move": "x-card"}, "back": "guide"},
 {"type": "draft", "settled": {"move": "note"}, "back": "", "entered": {"text": "a"}, "seen": 3,
  "picking": "to"},
 {"type": "ask", "title": "Real dice", "then": {"type": "play", "data": {}, "back": ""},
  "boxes": [{"option": "dice", "label": "L", "hint": "H", "value": "V", "required": true,
             "longest": 9, "tall": true}]},
 {"type": "look", "place": "3"},
 {"type": "sit", "player": "Ana", "asking": true},
 {"type": "to-web", "settled": {"move": "note"}},
 {"type": "read", "lines": ["a"]},
 {"type": "more", "prompt": "P",
  "picks": [{"label": "L", "action": {"type": "look", "place": "3"}, "hint": "H",
             "style": "danger"}]}
]"""


def test_each_kind_of_action_is_read_as_it_was_stored():
    assert actions.unpack(zlib.compress(STORED)) == [
        Play({"move": "x-card"}, "guide"),
        Draft({"move": "note"}, "", {"text": "a"}, 3, "to"),
        Ask("Real dice", (Box("dice", "L", "H", "V", True, 9, True),), Play({})),
        Look("3"),
        Sit("Ana", asking=True),
        ToWeb({"move": "note"}),
        Read(("a",)),
        More("P", (Button("L", Look("3"), "H", "danger"),)),
    ]


@pytest.mark.parametrize("kind", [Play, Draft])
def test_a_button_for_a_move_that_has_gone_says_so(party, monkeypatch, kind):
    ana, _, _ = party("open")
    ana.command("do", move="add-clock")
    stored = actions.pack([kind({"move": "remove-clock"})] * 40)
    monkeypatch.setattr(buttons, "load", lambda *_: stored)
    ana.press("Fill in")
    ana.sees("has no move “remove-clock”")


SLIP = {"move": "slip-past"}


@pytest.mark.parametrize(
    ("action", "fault"),
    [
        (Play(SLIP | {"rush": True}), "Slip past has no option “Rush”"),
        (Draft(SLIP, entered={"rush": True}), "Slip past has no option “Rush”"),
        (Ask("Trap", (), Draft({"move": "trap"})), "Lamplighters has no move “trap”"),
        (Draft(SLIP | {"knack": "charm"}), "Knack cannot be “charm”"),
        (Draft(SLIP, entered={"knack": 2}), "Knack cannot be “2”"),
    ],
)
def test_a_button_from_other_rules_is_refused(action, fault):
    with pytest.raises(Refusal) as refused:
        made_current(game_in_file(LAMPLIGHTERS), action)
    assert refused.value.message == f"The rules have changed, and {fault}."


def test_buttons_follow_a_change_of_the_rules_and_its_undo(party):
    ana, _, cy = party(LAMPLIGHTERS)
    cy.play("create-character", name="Wick")
    cy.play("slip-past", knack="legs", dice=[4, 4])
    asked = ana.finds("What does it cost?")
    burning = ana.pressing("Burn oil", asked)
    form = ana.command("move", move="Slip past: Legs", character="Wick", odds=True)

    renamed = LAMPLIGHTERS.replace("Slip past", "Creep").replace("Burn oil", "Spill oil")
    ana.command("change-rules", file=renamed)
    ana.press("Apply")
    assert ana.sees("What does it cost?").labels[0] == "Spill oil"
    ana.send(burning)
    ana.press("Stand in")
    ana.sees("burn-oil")
    ana.press("☐ Push", form)
    ana.sees("The rules have changed, and Lamplighters has no move “slip-past”.")
    assert "Creep" in ana.suggestions("move", move="")

    ana.command("undo")
    ana.press("☐ Push", form)
    assert "Strain: 0 → 2" in form.text

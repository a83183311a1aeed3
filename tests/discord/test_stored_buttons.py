"""A button in a channel lasts as long as its table, so these must always be read."""

import zlib

import pytest

from aethertable.discord import actions
from aethertable.discord.actions import Ask, Box, Button, Draft, Look, More, Play, Read, Sit, ToWeb
from aethertable.store.chat import buttons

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

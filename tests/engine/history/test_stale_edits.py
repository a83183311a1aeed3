"""Two people edit one thing at once."""

import pytest

from aethertable import Refusal, Table
from aethertable.engine.history import stale_moves
from aethertable.engine.table.seen import SeenTable
from aethertable.features.cards.records import Card
from aethertable.present.forms.preview import preview_form
from tests.support.tables import crew, refused, sheet

BOTH = "Ana's first.\n\nBen's second."


@pytest.fixture
def table():
    table = Table("wands", player="Ana", seed=1)
    table.join("Ben")
    table.play("write-card", seat="Ana", name="Quay", text="First.\n\nSecond.")
    return table


def bens_edit(table, anas, bens):
    """Ana saves her paragraph and values while Ben's form is open."""
    card, seen = table._table.state.all(Card)[0].ref, table.view()["seq"]
    table.play("edit-card", seat="Ana", card=card, text="Ana's first.\n\nSecond.", **anas)
    return {"card": card, "text": "First.\n\nBen's second.", "seen": seen, **bens}


def buttons(table, edit):
    seen = SeenTable(table._table, table._table.state.seat("Ben"))
    return dict(preview_form(seen, seen.seat, {"move": "edit-card"} | edit).buttons)


@pytest.mark.parametrize("same", [{"kind": "place"}, {"pin": True}, {"name": "Old quay"}])
def test_the_same_value_is_no_conflict(table, same):
    edit = bens_edit(table, same, same)
    assert list(buttons(table, edit)) == ["Save"]
    table.play("edit-card", seat="Ben", **edit)
    (card,) = table._table.state.all(Card)
    assert card.text == BOTH
    assert {name: getattr(card, name) for name in same} == same


@pytest.mark.parametrize(
    ("button", "name"), [("Save mine instead", "Pier"), ("Keep theirs, and save the rest", "Dock")]
)
def test_a_real_conflict_concerns_that_value_alone(table, button, name):
    edit = bens_edit(table, {"name": "Dock", "pin": True}, {"name": "Pier", "kind": "place"})
    with pytest.raises(Refusal, match=r"looked: Name is now “Dock”\.$") as refusal:
        table.play("edit-card", seat="Ben", **edit)
    assert refusal.value.remedy == "overwrite"
    table.play("edit-card", seat="Ben", **edit | buttons(table, edit)[button])
    (card,) = table._table.state.all(Card)
    assert (card.name, card.text, card.kind, card.pin) == (name, BOTH, "place", True)


def test_text_merges_however_long_ago_its_form_was_opened(table, monkeypatch):
    monkeypatch.setattr(stale_moves, "FURTHEST_BEHIND", 0)
    table.play("edit-card", seat="Ben", **bens_edit(table, {}, {}))
    assert table.card("Quay")["text"] == BOTH


def test_on_a_sheet_too_only_another_value_is_a_conflict():
    table = crew()
    seen = table.view()["seq"]
    table.play("correct", character="Vex", stress=2)
    with refused(table, "changed", "Stress is now “2”"):
        table.play("correct", character="Vex", stress=3, seen=seen)
    table.play("correct", character="Vex", stress=2, sneak=3, seen=seen)
    assert sheet(table, "Vex")["stress"] == 2

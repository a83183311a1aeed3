"""The model of a form in progress, which the page, the terminal and Discord share."""

import pytest

from aethertable import Refusal
from aethertable.engine.model.previews import Offer
from aethertable.engine.table.seen import SeenTable
from aethertable.present.forms.open_form import OpenForm, offer_data
from tests.support.tables import crew


def opened(table, move, seat="Ana", opened_at=None, **settled):
    seen = SeenTable(table._table, table._table.state.seat(seat))
    return OpenForm(seen, seen.seat, {"move": move, **settled}, opened_at=opened_at)


def shown(form, name):
    return form.fields[name].show(form.fields[name].value)


@pytest.fixture
def cards(table):
    table.play("write-card", seat="Ana", name="Quay", text="Wet")
    table.play("write-card", seat="Ana", name="Mill", text="Dry")
    return table


def test_a_form_starts_on_the_seats_own_character_and_asks_nothing_that_is_settled():
    table = crew()
    assert shown(opened(table, "roll", seat="Ben"), "character") == "Bram"
    form = opened(table, "heal", character="vex")
    assert "character" not in form.fields and form.subjects == ["Vex"]


def test_a_move_waits_for_what_is_required_and_leaves_out_blanks(table):
    form = opened(table, "note")
    assert [name for name, each in form.fields.items() if each.is_missing] == ["text"]
    assert form.with_value("text", "Rain").data == {"move": "note", "text": "Rain"}
    assert form.entered == {}


def test_a_button_adds_to_the_data_all_that_the_move_needs():
    table = crew()
    form = opened(table, "roll", action="sneak").with_value("push", True)
    buttons = dict(form.preview().buttons)
    data = form.data | buttons["Use real dice"]
    table.play(data.pop("move"), seat="Ana", **data)
    assert [each["count"] for each in table.view()["questions"]] == [3]


def test_an_edit_shows_every_value_and_sends_only_the_changes(cards):
    form = opened(cards, "edit-card", card="Quay", opened_at=3).with_value("name", "Wharf")
    assert (shown(form, "name"), shown(form, "text")) == ("Wharf", "Wet")
    assert form.data.keys() == {"move", "card", "name", "seen"} and form.data["seen"] == 3
    assert [offer.move for offer in form.related] == ["remove-card"]


def test_picking_another_thing_to_edit_drops_what_was_typed(cards):
    form = opened(cards, "edit-card").with_typed({"text": "Damp", "card": "quay"})
    assert (shown(form, "card"), shown(form, "text")) == ("Quay", "Damp")
    assert shown(form.with_typed({"card": "Mill"}), "text") == "Dry"


def test_no_default_takes_the_place_of_a_mistyped_name(cards):
    form = opened(cards, "remove-card").with_typed({"card": "Qauy"})
    assert form.fields["card"].is_missing and "did you mean Quay?" in form.unmatched["card"]
    assert form.with_typed({"card": "Quay"}).unmatched == {}


def test_bad_text_stays_in_its_field(table):
    form = opened(table, "add-clock").with_typed({"name": "Alarm", "segments": "lots"})
    assert form.fields["segments"].value == "lots" and form.preview().refusal


def test_a_form_about_an_entry_starts_with_its_text_until_that_is_undone(table):
    seq = table.play("note", seat="Ana", text="Rain")["seq"]
    form = opened(table, "edit-note", entry=seq)
    assert form.fields["text"].value == "Rain" and not form.subject_has_gone()
    table.play("undo", seat="Ana", entry=seq)
    assert opened(table, "edit-note", entry=seq).subject_has_gone()


def test_a_form_for_a_removed_card_cannot_be_read(cards):
    cards.play("remove-card", seat="Ana", card="Quay")
    form = opened(cards, "edit-card", card="Quay")
    assert form.subject_has_gone()
    with pytest.raises(Refusal):
        form.preview()


def test_written_text_is_neither_picked_nor_ignored(cards):
    form = opened(cards, "edit-card", card="Quay", name="Wharf").with_value("text", "Damp")
    assert form.written_text() == "Wharf\nDamp"
    assert form.written_text(ignoring=["name"]) == "Damp"


def test_an_offer_takes_only_the_context_that_its_move_has_options_for():
    game, context = crew()._table.game, {"character": "Vex"}
    assert offer_data(game, Offer("Heal", "heal"), context) == {"move": "heal", "character": "Vex"}
    assert offer_data(game, Offer("Scene", "scene"), context) == {"move": "scene"}

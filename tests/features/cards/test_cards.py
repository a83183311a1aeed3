import pytest

from aethertable import Refusal
from aethertable.engine.table.seen import SeenTable
from tests.support.tables import all_received, cards, crew, fields, refused


def test_a_card_is_written_changed_and_removed(table):
    table.play("write-card", seat="Ana", name="The quay", kind="place", text="Wet. " * 200)
    table.play("add-clock", seat="Ben", on="quay", name="Tide")
    table.play("edit-card", seat="Ben", card="The quay", name="The old quay")
    card = cards(table)["The old quay"]
    assert (card["kind"], len(card["text"]), card["length"]) == ("place", 300, 999)
    assert table.card("old quay")["text"] == ("Wet. " * 200).strip()
    table.play("remove-card", seat="Ana", card="The old quay")
    assert cards(table) == {}
    table.play("undo")
    assert fields(table, "The old quay") == {"Tide": 0}


def test_a_card_and_a_character_never_share_a_name_in_the_open(table):
    table.play("write-card", name="Mirel")
    with refused(table, "name-taken"):
        table.play("write-card", name="VEX", secret=True)
    with refused(table, "name-taken"):
        table.play("create-character", name="mirel")


def test_a_secret_name_is_not_given_away_by_being_taken(table):
    written = table.play("write-card", seat="GM", name="Mirel", text="The GM's", secret=True)
    table.play("write-card", seat="Ana", name="Mirel", text="Ana's")
    table.play("show-card", seat="GM", card=f"#{written['seq']}")
    assert {name: card["text"] for name, card in cards(table, "Ben").items()} == {
        "Mirel 2": "The GM's",
        "Mirel": "Ana's",
    }


def test_showing_widens_who_sees_a_card_as_it_stands(table):
    table.play("write-card", seat="GM", name="Letter", text="xyzzy", secret=True)
    table.play("add-counter", seat="GM", on="Letter", name="Pages", value=2)
    table.play("write-field", seat="GM", on="Letter", name="Truth", text="plugh", secret=True)
    table.play("edit-card", seat="GM", card="Letter", text="Come at dusk")
    table.play("show-card", seat="GM", card="Letter", to="Ana")
    assert (fields(table, "Letter", "Ana"), cards(table, "Ben")) == ({"Pages": 2}, {})
    assert "Letter" not in all_received(table, "Ben")
    table.play("show-card", seat="GM", card="Letter")
    assert cards(table, "Ben")["Letter"]["text"] == "Come at dusk"
    for seat in ("Ana", "Ben"):
        assert not any(word in all_received(table, seat) for word in ("xyzzy", "plugh"))


def test_no_undo_or_reveal_brings_an_earlier_draft_out(table):
    written = table.play("write-card", seat="GM", name="Letter", text="xyzzy", secret=True)
    edit = table.play("edit-card", seat="GM", card="Letter", text="Come at dusk")
    table.play("show-card", seat="GM", card="Letter", to="Ana")
    with refused(table, "depends"):
        table.play("undo", entry=edit["seq"])
    table.play("reveal", seat="GM", entry=written["seq"])
    assert "Letter" in cards(table, "Ben")
    assert "xyzzy" not in all_received(table, "Ana") + all_received(table, "Ben")


def test_a_foe_is_the_gms_and_can_be_on_show_with_its_numbers_secret(table):
    table.play("add-foe", seat="GM", name="Ogre", segments=17, secret_numbers=True)
    assert (fields(table, "Ogre", "Ana"), fields(table, "Ogre")) == ({}, {"Overcome": 0})
    assert '"segments":17' not in all_received(table, "Ana")
    assert [each["name"] for each in table.view()["characters"]] == ["Vex", "Bram"]
    for move in (
        {"move": "add-foe", "name": "Imp"},
        {"move": "edit-card", "card": "Ogre", "name": "Kitten"},
        {"move": "add-counter", "on": "Ogre", "name": "Shame"},
        {"move": "remove-card", "card": "Ogre"},
    ):
        with refused(table, "forbidden", "Only the GM"):
            table.play(move.pop("move"), seat="Ana", **move)
    table.play("edit-card", seat="GM", card="Ogre", shared=True)
    table.play("add-counter", seat="Ana", on="Ogre", name="Shame")


def test_three_more_of_these_is_one_step_and_they_come_unharmed(table):
    table.play("add-foe", name="Rat")
    table.play("add-counter", on="Rat", name="Hide", value=5, most=5, secret=True)
    table.play("save-roll", on="Rat", name="Bite", expression="1d4+@Hide", secret=True)
    table.play("tick", on="Rat", clock="Hide", by=-4)
    table.play("tick", on="Rat", clock="Overcome")
    table.play("copy-card", card="Rat", count=3)
    assert list(cards(table, "Ana")) == ["Rat", "Rat 2", "Rat 3", "Rat 4"]
    assert fields(table, "Rat 4", "Ana") == {"Overcome": 0}
    assert table.play("roll-saved", on="Rat 4", name="Bite", dice=[1])["story"][-1]["total"] == 6
    table.play("undo", entry=table.view()["seq"] - 1, rewind=True)
    assert list(cards(table)) == ["Rat"]


def test_with_no_gm_a_foe_is_everyones():
    table = crew()
    table.play("add-foe", seat="Ana", name="Watch")
    table.play("tick", seat="Ben", on="Watch", clock="Overcome")
    assert fields(table, "Watch") == {"Overcome": 1}


def test_a_secret_card_cannot_be_read_by_name(table):
    table.play("write-card", seat="Ana", name="Diary", secret=True)
    with pytest.raises(Refusal, match="no card called"):
        table.card("Diary", seat="Ben")


def test_a_player_who_is_shown_the_gms_card_cannot_reveal_it(table):
    table.play("write-card", seat="GM", name="Letter", text="xyzzy", secret=True)
    showing = table.play("show-card", seat="GM", card="Letter", to="Ana")
    starting = table.play("add-clock", seat="GM", on="Letter", name="Ink")
    for entry in (showing, starting):
        with refused(table, "forbidden", "Only the GM"):
            table.play("reveal", seat="Ana", entry=entry["seq"])
    assert "xyzzy" not in all_received(table, "Ben")
    table.play("reveal", seat="GM", entry=showing["seq"])
    assert cards(table, "Ben")["Letter"]["text"] == "xyzzy"


def test_of_two_edits_at_once_neither_is_lost_and_each_can_be_undone(table):
    seen = table.play("write-card", name="Mirel", text="A fence.\nOwes us.")["seq"]
    first = table.play("edit-card", seat="Ana", card="Mirel", text="A spy.\nOwes us.", seen=seen)
    second = {"seat": "Ben", "card": "Mirel", "text": "A fence.\nOwes us 50.", "seen": seen}
    assert "Both edits stay" in table.preview("edit-card", **second)["warnings"][0]
    table.play("edit-card", **second)
    assert table.card("Mirel")["text"] == "A spy.\nOwes us 50."
    table.play("undo", seat="Ana", entry=first["seq"])
    assert table.card("Mirel")["text"] == "A fence.\nOwes us 50."


def test_an_edit_of_the_same_words_depends_on_the_one_before(table):
    table.play("write-card", name="Mirel", text="one")
    first = table.play("edit-card", card="Mirel", text="two")
    table.play("edit-card", card="Mirel", text="three")
    with refused(table, "depends"):
        table.play("undo", entry=first["seq"])
    table.play("undo", entry=first["seq"], rewind=True)
    assert table.card("Mirel")["text"] == "one"


def test_a_secret_part_is_for_its_author_and_the_gm_whoever_sees_the_card(table):
    table.play(
        "write-card", seat="Ana", name="Mirel", text="A fence", secret_text="xyzzy", secret=True
    )
    table.play("show-card", seat="Ana", card="Mirel")
    table.play("edit-card", seat="GM", card="Mirel", secret_text="plugh")
    table.play("edit-card", seat="Ben", card="Mirel", text="A spy")
    table.play("edit-card", seat="Ana", card="Mirel", text="A thief", secret_text="xyzzy!")
    parts = [table.card("Mirel", seat)["secret_text"] for seat in ("GM", "Ana", "Ben")]
    assert parts == ["xyzzy!\n\nplugh", "xyzzy!", ""]
    assert "plugh" not in all_received(table, "Ana")
    assert "xyzzy" not in all_received(table, "Ben")
    assert "secret part" not in str(table.log("Ben"))


def test_a_player_keeps_a_secret_part_on_a_card_that_is_the_gms(table):
    seen = table.play("write-card", seat="GM", name="Letter", kind="handout")["seq"]
    table.play("edit-card", seat="Ana", card="Letter", secret_text="Forged?")
    table.play("edit-card", seat="Ana", card="Letter", secret_text="Ask Bram", seen=seen)
    assert table.card("Letter", "Ana")["secret_text"] == "Forged?\nAsk Bram"
    table.play("edit-card", seat="Ana", card="Letter", secret_text="")
    assert table.card("Letter")["secret_text"] == ""


def test_showing_puts_a_card_on_the_screens_of_those_it_is_shown_to(table):
    def on_show(player):
        entries = SeenTable(table._table, table._table.state.seat(player)).on_show()
        return [entry.headline.split()[2] for entry in entries]

    table.play("write-card", seat="GM", name="Map")
    table.play("write-card", seat="GM", name="Letter", secret=True)
    table.play("show-card", seat="GM", card="Map")
    table.play("show-card", seat="GM", card="Letter", to="Ana")
    assert (on_show("Ana"), on_show("Ben")) == (["Letter", "Map"], ["Map"])
    table.play("undo")
    table.play("remove-card", card="Map")
    assert on_show("Ana") == []


def test_what_the_gm_prepared_is_anyones_to_edit_once_all_see_it_unless_it_is_a_handout(table):
    for name, kind in (("Mirel", "person"), ("Letter", "handout")):
        table.play("write-card", seat="GM", name=name, kind=kind, secret=True)
        table.play("show-card", seat="GM", card=name)
    table.play("edit-card", seat="Ana", card="Mirel", text="Owes us")
    with refused(table, "forbidden"):
        table.play("edit-card", seat="Ana", card="Letter", text="Forged")


def test_a_name_that_a_secret_card_shares_is_not_guessed_at(table):
    hidden = table.play("write-card", seat="GM", name="Duke", text="xyzzy", secret=True)["seq"]
    shown = table.play("write-card", seat="Ana", name="Duke", text="Seems nice")["seq"]
    with refused(table, "ambiguous", rf"#{hidden} \(secret\) or #{shown} \(open\)"):
        table.play("show-card", seat="GM", card="duke")
    table.play("edit-card", seat="Ana", card="Duke", text="Seems sly")
    table.play("show-card", seat="GM", card=f"#{shown}")
    assert "xyzzy" not in all_received(table, "Ana")


def test_removing_a_card_loses_no_secret_part_that_the_remover_could_not_see(table):
    table.play("write-card", seat="GM", name="Mirel", text="A fence", secret_text="xyzzy")
    for seat, words in (("Ana", "plugh"), ("Ben", "Mine")):
        table.play("edit-card", seat=seat, card="Mirel", secret_text=words)
    before = table.view()["cards"]
    table.play("remove-card", seat="Ben", card="Mirel")
    assert cards(table, "Ben") == {}
    assert not any(word in all_received(table, "Ben") for word in ("xyzzy", "plugh"))
    assert [each["text"] for each in table.view("Ana")["cards"]] == ["plugh"]
    assert [each["text"] for each in table.view("GM")["cards"]] == ["xyzzy", "plugh"]
    table.play("undo", seat="Ben")
    assert table.view()["cards"] == before

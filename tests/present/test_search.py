import pytest

from aethertable import Refusal
from aethertable.text.search import excerpt_of, terms_of


def found(table, words, seat=None):
    return [each["name"] or each["text"] for each in table.search(words, seat)["results"]]


@pytest.mark.parametrize(
    "words", ["mirel", "MIRÉL", "Mire\u0301l?", "aether strasse", "mirel’s", '"old mirel"']
)
def test_a_search_minds_neither_case_nor_accents(table, words):
    table.play("write-card", name="Fence", text="Old **Mirél's** shop, Æther Straße")
    table.play("write-card", name="Other", text="An old shop")
    table.play("note", text="Old MIREL'S debt in aether strasse")
    assert found(table, words) == ["Fence", "Old MIREL'S debt in aether strasse"]


def test_names_come_first_and_each_result_leads_to_its_place(table):
    table.play("write-field", on="Vex", name="Debts", text="Five to Mirel")
    table.play("write-card", name="Mirel")
    results = table.search("mirel")["results"]
    assert [(each["type"], each["name"], each["seq"]) for each in results] == [
        ("card", "Mirel", None),
        ("character", "Vex", None),
        ("entry", None, table.view()["seq"]),
    ]
    assert results[1]["text"] == "Five to Mirel Debts"


def test_a_search_finds_only_what_its_seat_may_see(table):
    table.play("write-card", seat="GM", name="Xyzzy", secret=True)
    table.play("write-card", seat="GM", name="Inn", text="xyzzy", secret_text="xyzzy", secret=True)
    table.play("edit-card", seat="GM", card="Inn", text="Warm")
    table.play("show-card", seat="GM", card="Inn")
    table.play("write-field", seat="GM", on="Vex", name="Doom", text="xyzzy", secret=True)
    table.play("whisper", seat="GM", to="Ben", text="xyzzy")
    table.play("undo", entry=table.play("note", seat="Ben", text="xyzzy")["seq"])
    assert table.search("xyzzy", "Ana") == {"results": [], "more": False}
    assert found(table, "xyzzy", "Ben") == ["xyzzy"]
    assert found(table, "xyzzy", "GM")[:3] == ["Xyzzy", "Vex", "Inn"]


def test_a_search_keeps_up_with_edits_and_reveals(table):
    note = table.play("note", seat="Ana", text="one", secret=True)["seq"]
    assert found(table, "one", "Ana") == ["one"]
    table.play("edit-note", seat="Ana", text="two")
    table.play("reveal", seat="Ana", entry=note)
    assert (found(table, "one", "Ana"), found(table, "two", "Ben")) == ([], ["two"])


def test_a_search_says_when_there_is_more_and_refuses_nothing_to_look_for(table):
    for number in range(51):
        table.play("chat", text=f"Line {number}")
    assert table.search("line")["more"] and found(table, "line")[0] == "Line 50"
    for words in (" ", "'", "x" * 201):
        with pytest.raises(Refusal):
            table.search(words)


def test_an_excerpt_marks_the_words_as_they_were_written():
    text = "Æ " * 100 + "the Straße of Mire\u0301l " + "x " * 100
    pieces = excerpt_of(text, terms_of("mirel strasse"))
    assert [words for words, marked in pieces if marked] == ["Straße", "Mire\u0301l"]
    assert pieces[0][0].startswith("…Æ") and pieces[-1][0].endswith("x…")


def test_a_card_lists_where_its_reader_sees_it_mentioned(table):
    table.play("write-card", seat="GM", name="Mirel's inn")
    table.play("write-card", seat="GM", name="Quay", text="Near [[mirels inn|it]]")
    table.play(
        "write-card", seat="GM", name="Road", text="Mirel's inn", secret_text="[[Mirel's inn]]"
    )
    table.play("write-card", seat="GM", name="Plot", text="[[Mirel's inn]]", secret=True)
    assert table.card("inn", "GM")["mentioned_in"] == ["Plot", "Quay", "Road"]
    assert table.card("inn", "Ana")["mentioned_in"] == ["Quay"]


def test_a_link_that_a_secret_rename_left_alone_still_leads_there(table):
    table.play("write-card", seat="GM", name="The stranger", secret=True)
    table.play("write-card", seat="GM", name="Inn", text="[[The stranger]]")
    table.play("edit-card", seat="GM", card="The stranger", name="Duke")
    assert table.card("Duke", "GM")["mentioned_in"] == ["Inn"]

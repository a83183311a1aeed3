import pytest

from tests.support.tables import all_received, parts, refused


def test_a_link_follows_a_rename_and_its_undo(table):
    text = "[[mirél]], [[People/Mirel#Debts|the fence]], ![[Mirel]], [[Mirella]] and [[Vex]]"
    table.play("write-card", seat="GM", name="Plot", text=text, secret=True)
    table.play("write-card", seat="Ana", name="Mirel")
    table.play("edit-card", seat="Ana", card="Mirel", name="Madam M")
    table.play("correct", seat="Ana", name="Vesper")
    assert table.card("Plot")["text"] == (
        "[[Madam M]], [[Madam M#Debts|the fence]], ![[Madam M]], [[Mirella]] and [[Vesper]]"
    )
    assert "Plot" not in all_received(table, "Ana")
    table.play("undo", seat="Ana")
    table.play("undo", seat="Ana")
    assert table.card("Plot")["text"] == text


def test_a_name_can_hold_the_signs_of_a_link(table):
    table.play("write-card", name="Cell #4")
    table.play("write-card", name="Map", text=r"[[Cell #4]] [[Cell #4\|there]] [[Cell #4#Door|it]]")
    table.play("edit-card", card="Cell #4", name="A/B")
    assert table.card("Map")["text"] == r"[[A/B]] [[A/B\|there]] [[A/B#Door|it]]"


def test_a_hidden_cards_new_name_stays_out_of_open_ones(table):
    table.play("write-card", seat="GM", name="The stranger", secret=True)
    table.play("write-card", seat="GM", name="Inn", text="[[The stranger]] drinks here")
    table.play("edit-card", seat="GM", card="The stranger", name="Duke Xyzzy")
    assert "Xyzzy" not in all_received(table, "Ana")


def test_an_edit_of_a_secret_card_cannot_be_revealed(table):
    table.play("write-card", seat="GM", name="Duke", secret=True)
    renaming = table.play("edit-card", seat="GM", card="Duke", name="Count")
    with refused(table, "invalid", "show the thing itself"):
        table.play("reveal", seat="GM", entry=renaming["seq"])


def test_showing_a_card_says_which_of_its_links_stay_hidden(table):
    table.play("write-card", seat="GM", name="Duke", secret=True)
    table.play("write-card", seat="GM", name="Plot", text="[[Duke]] and [[Vex]]", secret=True)
    (warning,) = table.preview("show-card", seat="GM", card="Plot")["warnings"]
    assert "links to Duke lead nowhere" in warning


def test_a_secret_card_keeps_its_links_when_a_player_takes_its_name(table):
    loot = table.play("write-card", name="Loot", kind="table", text="Gem\nGold", secret=True)
    table.play("write-card", name="Road", kind="table", text="[[Loot]]\nFog", secret=True)
    table.play("write-card", seat="Ana", name="Loot", kind="table", text="Rags\nBones")
    table.play("write-card", seat="Ana", name="Bag", kind="table", text="[[Loot]]\nAir")
    for card, text in (("Road", "Gem"), ("Bag", "Rags")):
        (row,) = parts(table.play("roll-table", seat="GM", card=card, dice=[1, 1]), "outcome")
        assert row["text"] == text
    showing = {"seat": "GM", "card": f"#{loot['seq']}"}
    assert "gains a number" in table.preview("show-card", **showing)["warnings"][0]
    table.play("show-card", **showing)
    assert [table.card(name)["text"] for name in ("Road", "Bag")] == [
        "[[Loot 2]]\nFog",
        "[[Loot]]\nAir",
    ]
    assert "Road" not in all_received(table, "Ana")


def test_showing_a_card_gives_no_hidden_name_that_a_link_holds_behind_other_words(table):
    text = "[[Duke Xyzzy|A masked man]] meets [[Vex|our thief]] at [[The lair]]."
    for name in ("Duke Xyzzy", "The lair"):
        table.play("write-card", name=name, secret=True)
    table.play("write-card", name="Inn", text=text, secret_text="At dusk", secret=True)
    table.play("show-card", card="Inn")
    assert table.card("Inn", "Ana")["text"] == (
        "A masked man meets [[Vex|our thief]] at [[The lair]]."
    )
    assert [table.card("Inn")[key] for key in ("text", "secret_text")] == [text, "At dusk"]
    assert "Xyzzy" not in all_received(table, "Ana")
    table.play("show-card", card="Duke Xyzzy")
    assert table.card("Inn", "Ana")["text"] == text


@pytest.mark.parametrize("where", ["card", "note", "chat", "row", "foe"])
def test_a_reader_who_cannot_see_its_card_gets_only_a_links_words(table, where):
    table.play("write-card", name="Xyzzy", secret=True)
    text = "Meet [[Xyzzy|a stranger]]"
    if where == "card":
        table.play("write-card", name="Inn", text=text)
    elif where == "foe":
        table.play("add-foe", name="Thug", text=text)
    elif where == "row":
        table.play("write-card", name="Road", kind="table", text=f"{text}\nFog", secret=True)
        table.play("roll-table", card="Road", secret=False, dice=[1])
    else:
        table.play(where, text=text)
    assert "Meet a stranger" in all_received(table, "Ana")
    assert "Xyzzy" not in all_received(table, "Ana")
    assert text in all_received(table, "GM")


def test_a_players_edit_keeps_the_link_that_they_could_not_see(table):
    table.play("write-card", name="Xyzzy", secret=True)
    table.play("write-card", seat="Ana", name="Inn", text="A bar.")
    table.play("edit-card", card="Inn", text="A bar. [[Xyzzy|A stranger]] drinks here.")
    table.play("edit-card", seat="Ana", card="Inn", text="A dive. A stranger drinks here.")
    assert table.card("Inn")["text"] == "A dive. [[Xyzzy|A stranger]] drinks here."


def test_a_typed_id_leads_to_no_secret(table):
    duke = table.play("write-card", name="Xyzzy", secret=True)
    table.play("write-card", seat="Ana", name="Inn", text=f"[[{{#{duke['seq']}}}Who]]")
    assert table.card("Inn")["text"] == "[[Who]]"


def test_an_open_table_still_rolls_a_secret_one_that_is_renamed(table):
    table.play("write-card", name="Loot", kind="table", text="Gem\nGold", secret=True)
    table.play("write-card", name="Road", kind="table", text="[[Loot]]\nFog")
    table.play("edit-card", card="Loot", name="Xyzzy")
    (row,) = parts(table.play("roll-table", card="Road", dice=[1, 2]), "outcome")
    assert row["text"] == "Gold"
    assert table.card("Road", "Ana")["text"] == "[[Loot]]\nFog"
    assert "Xyzzy" not in all_received(table, "Ana")


def test_a_card_that_is_revealed_withholds_names_as_one_that_is_shown_does(table):
    table.play("write-card", name="Xyzzy", secret=True)
    written = table.play("write-card", name="Inn", text="[[Xyzzy|Him]]![[Xyzzy|300]]", secret=True)
    assert "read as plain words" in table.preview("show-card", card="Inn")["warnings"][0]
    table.play("reveal", entry=written["seq"])
    assert table.card("Inn", "Ana")["text"] == "Him"
    assert "Xyzzy" not in all_received(table, "Ana")


def test_a_table_that_is_shown_still_rolls_its_secret_one(table):
    table.play("write-card", name="Loot", kind="table", text="Gem\nGold", secret=True)
    table.play("write-card", name="Road", kind="table", text="[[Loot|Luck]]\nFog", secret=True)
    table.play("show-card", card="Road")
    (row,) = parts(table.play("roll-table", card="Road", dice=[1, 2]), "outcome")
    assert row["text"] == "Gold"

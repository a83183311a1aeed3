from tests.support.playing import all_received, parts, refused, told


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
    assert [table.card("Inn")[key] for key in ("text", "secret_text")] == [
        "A masked man meets [[Vex|our thief]] at [[The lair]].",
        "At dusk\n\nA masked man: [[Duke Xyzzy]]",
    ]
    assert "Xyzzy" not in all_received(table, "Ana")
    table.play("undo")
    assert [table.card("Inn")[key] for key in ("text", "secret_text")] == [text, "At dusk"]


def test_renaming_a_secret_table_says_which_open_one_no_longer_rolls_it(table):
    table.play("write-card", name="Loot", kind="table", text="Gem\nGold", secret=True)
    table.play("write-card", name="Road", kind="table", text="[[Loot]]\nFog")
    table.play("write-card", name="Sky", kind="table", text="Rain\nFog")
    said = told(table.play("edit-card", card="Loot", name="Xyzzy"))
    assert "Road is open, so it still says [[Loot]]" in said and "Sky" not in said
    assert "Xyzzy" not in all_received(table, "Ana")


def test_a_card_that_is_revealed_withholds_names_as_one_that_is_shown_does(table):
    table.play("write-card", name="Xyzzy", secret=True)
    written = table.play("write-card", name="Inn", text="[[Xyzzy|Him]]![[Xyzzy|300]]", secret=True)
    assert "become plain words" in table.preview("show-card", card="Inn")["warnings"][0]
    table.play("reveal", entry=written["seq"])
    assert table.card("Inn")["text"] == "Him"
    assert "Xyzzy" not in all_received(table, "Ana")


def test_a_table_that_is_shown_still_rolls_its_secret_one(table):
    table.play("write-card", name="Loot", kind="table", text="Gem\nGold", secret=True)
    table.play("write-card", name="Road", kind="table", text="[[Loot|Luck]]\nFog", secret=True)
    table.play("show-card", card="Road")
    (row,) = parts(table.play("roll-table", card="Road", dice=[1, 2]), "outcome")
    assert row["text"] == "Gold"

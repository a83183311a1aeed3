from fractions import Fraction

import pytest

from tests.support.tables import all_received, dice_wanted, parts, refused, story_text


def write(table, name, text, **more):
    return table.play("write-card", seat="GM", name=name, kind="table", text=text, **more)


def row(entry):
    (outcome,) = parts(entry, "outcome")
    return outcome["text"]


def test_a_row_rolls_its_dice_and_its_tables_in_place(table):
    write(table, "Loot", "a key\na map\na tooth")
    write(table, "Road", "2-7 Nobody\n8-12 [[2d6]] rats with [[loot]], sent by [[Vex]]")
    assert table.preview("roll-table", card="Road")["odds"]["Row"]["2–7: Nobody"] == Fraction(
        21, 36
    )
    entry = table.play("roll-table", seat="Ana", card="Road", dice=[4, 4, 6, 5, 2])
    assert row(entry) == "11 rats with a map, sent by [[Vex]]"
    assert row(table.play("roll-table", card="Road", dice=[4, 4], modifier=-9)) == "Nobody"


def test_real_dice_are_asked_for_one_table_at_a_time(table):
    write(table, "Loot", "a key\na map\na tooth")
    write(table, "Road", "Nobody\n[[Loot]]")
    table.play("roll-table", seat="Ana", card="Road", dice=[2])
    assert dice_wanted(table) == (1, 3)
    table.play("edit-card", card="Loot", name="Spoils")
    assert row(table.play("answer", seat="Ana", dice=[3])) == "a tooth"


def test_a_faulty_table_is_saved_with_a_warning_and_rolls_once_mended(table):
    assert "gap after the row “1–2 Rain”" in story_text(write(table, "Sky", "1-2 Rain\n4-6 Fog"))
    with refused(table, "bad-table", "gap"):
        table.play("roll-table", card="Sky")
    assert "cannot" not in story_text(table.play("edit-card", card="Sky", text="1-3 Rain\n4-6 Fog"))
    assert row(table.play("roll-table", card="Sky", dice=[3])) == "Rain"


def test_a_circle_names_its_row(table):
    write(table, "A", "x\n[[B]]")
    assert "In A: The row “2 B” leads back to B" in story_text(write(table, "B", "[[A]]\ny"))
    with refused(table, "bad-table", "circle"):
        table.play("roll-table", card="A", dice=[1])


def test_tables_go_ten_deep_and_a_hundred_rolls_wide(table):
    write(table, "T0", "end\nend")
    for n in range(1, 12):
        write(table, f"T{n}", f"[[T{n - 1}]]\n[[T{n - 1}]] [[T{n - 1}]]")
    assert row(table.play("roll-table", card="T10", dice=[1] * 11)) == "end"
    with refused(table, "bad-table", "more than 10 tables deep"):
        table.play("roll-table", card="T11")
    with refused(table, "limit", "100 rolls"):
        table.play("roll-table", card="T10", dice=[2] * 200)


def test_a_hidden_table_gives_nothing_away(table):
    write(table, "Xyzzy", "plugh\nfoobar", secret=True)
    write(table, "Road", "Nobody\n[[xyz-zy]] or [[Xyzzy|this]]", secret=False)
    assert row(table.play("roll-table", seat="Ana", card="Road", dice=[2])) == "[[xyz-zy]] or this"
    assert table.play("roll-table", seat="GM", card="Road", dice=[2, 1])["secret"]
    assert "on Xyzzy" in story_text(table.play("roll-table", seat="GM", card="Xyzzy", secret=True))
    table.play("remove-card", card="Road")
    assert "plugh" not in all_received(table, "Ana")
    table.play("roll-table", seat="GM", card="Xyzzy", secret=False, dice=[])
    table.play("answer", seat="GM", dice=[2])
    assert story_text(table.log("Ana")[-1]) == "GM rolls on a hidden table."
    assert row(table.log("Ana")[-1]) == "foobar" and "Xyzzy" not in str(table.log("Ana")[-2:])


LISTS = (
    "## Weather\nRain\nFog\n## Beast\n- Wolf\n- Bear\n- Boar\n^wild\n## Meeting\nNobody\n[[#Beast]]"
)


def test_each_of_a_cards_tables_is_rolled_by_its_heading_or_block_id(table):
    write(table, "Lists", LISTS)
    write(table, "Beast", "Not this\nNor this")
    assert table.card("Lists")["tables"] == ["Weather", "Beast", "Meeting"]
    assert row(table.play("roll-table", card="Lists", dice=[2])) == "Fog"
    for name in ("beast", "^wild", "#^wild"):
        entry = table.play("roll-table", seat="GM", card="Lists", table=name, dice=[3])
        assert (story_text(entry), row(entry)) == ("GM rolls on Lists: Beast.", "Boar")
    assert row(table.play("roll-table", card="Lists", table="Meeting", dice=[2, 1])) == "Wolf"
    with refused(table, "not-found", "no table in Lists called “Baest”; did you mean Beast"):
        table.play("roll-table", card="Lists", table="Baest")


@pytest.mark.parametrize(
    "link",
    [
        "[[Lists#Beast]]",
        "[[Lists#^wild]]",
        "[[lists#beast\\|a beast]]",
        "`dice: [[Lists^wild]]`",
        "`dice: [[Lists#^wild]]\\|nodice`",
    ],
)
def test_a_row_rolls_the_table_that_it_names_through_a_rename(table, link):
    write(table, "Lists", LISTS)
    write(table, "Road", f"| d2 | Who |\n|-|-|\n| 1 | Nobody |\n| 2 | {link} |\n^Road")
    table.play("edit-card", card="Lists", name="Oracles")
    assert row(table.play("roll-table", card="Road", dice=[2, 3])) == "Boar"


def test_a_row_that_names_no_table_of_its_card_rolls_no_other(table):
    write(table, "Lists", LISTS)
    assert "Lists has no table “Bird”" in story_text(write(table, "Road", "Nobody\n[[Lists#Bird]]"))
    assert row(table.play("roll-table", card="Road", dice=[2])) == "[[Lists#Bird]]"


def test_any_card_can_hold_a_table_that_names_its_dice_and_a_link_to_it_stays_a_link(table):
    text = "A fence.\n## Motives\n- Greed\n- Fear\n## Rumours (d2)\n1. War\n2. Plague"
    table.play("write-card", name="Mirel", kind="person", text=text)
    assert row(table.play("roll-table", card="Mirel", dice=[2])) == "Plague"
    write(table, "Road", "Nobody\n[[Mirel]], [[Mirel#Motives]], [[Mirel#Rumours (d2)]]")
    entry = table.play("roll-table", card="Road", dice=[2, 1])
    assert row(entry) == "[[Mirel]], [[Mirel#Motives]], War"


def test_two_dice_are_rolled_one_after_the_other(table):
    write(table, "Names", "|d2|d4|Name|\n|-|-|-|\n|1|1-3|Ada|\n||4|Bo|\n|2|1|Cy|\n||2-4|Di|")
    odds = table.preview("roll-table", card="Names")["odds"]["Row"]
    assert odds == {"1, 1–3: Ada": Fraction(3, 8), "1, 4: Bo": Fraction(1, 8)} | {
        "2, 1: Cy": Fraction(1, 8),
        "2, 2–4: Di": Fraction(3, 8),
    }
    assert row(table.play("roll-table", card="Names", dice=[2, 1])) == "Cy"


def test_a_table_that_reads_two_ways_shows_both_and_rolls_once_one_is_chosen(table):
    card = {"name": "Trees", "kind": "table", "text": "Ash\n\nElm\nOak\nYew"}
    both = table.preview("write-card", **card)["odds"]
    assert [len(rows) for rows in both.values()] == [4, 3]
    assert "two ways" in story_text(table.play("write-card", **card))
    with refused(table, "bad-table", "two ways"):
        table.play("roll-table", card="Trees")
    for reading, first in (("lines", "Ash"), ("prose", "Elm")):
        table.play("edit-card", card="Trees", reading=reading)
        assert row(table.play("roll-table", card="Trees", dice=[1])) == first


def test_the_form_names_each_line_that_is_no_row(table):
    preview = table.preview("write-card", name="Sky", kind="table", text="By day.\n\n1. A\n2. B")
    assert (preview["headline"], preview["steps"]) == ("1d2", [["Not rows", "“By day.”"]])

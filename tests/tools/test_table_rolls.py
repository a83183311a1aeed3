from fractions import Fraction

from tests.support.playing import all_received, dice_wanted, parts, refused, told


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
    assert "gap after the row “1–2 Rain”" in told(write(table, "Sky", "1-2 Rain\n4-6 Fog"))
    with refused(table, "bad-table", "gap"):
        table.play("roll-table", card="Sky")
    assert "cannot" not in told(table.play("edit-card", card="Sky", text="1-3 Rain\n4-6 Fog"))
    assert row(table.play("roll-table", card="Sky", dice=[3])) == "Rain"


def test_a_circle_names_its_row(table):
    write(table, "A", "x\n[[B]]")
    assert "In A: The row “2 B” leads back to B" in told(write(table, "B", "[[A]]\ny"))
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
    assert "on Xyzzy" in told(table.play("roll-table", seat="GM", card="Xyzzy", secret=True))
    table.play("remove-card", card="Road")
    assert "plugh" not in all_received(table, "Ana")
    table.play("roll-table", seat="GM", card="Xyzzy", secret=False, dice=[])
    table.play("answer", seat="GM", dice=[2])
    assert told(table.log("Ana")[-1]) == "GM rolls on a hidden table."
    assert row(table.log("Ana")[-1]) == "foobar" and "Xyzzy" not in str(table.log("Ana")[-2:])

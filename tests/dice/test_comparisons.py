"""What a comparison with a sheet's number is for, whatever that number holds."""

import pytest
from msgspec.structs import replace

from aethertable import Refusal, Table, roll
from aethertable.dice.notation.parser import parse, spelled_out
from aethertable.dice.notation.sheet_numbers import SheetNumber
from aethertable.features.fields.saved_rolls import SavedRoll

VALUES = (2, 5, 6, 7, 10, 11, 14, 60)


def reading(text, value, **bounds):
    return str(parse(text, [SheetNumber("N", value, **bounds), SheetNumber("Size", 1)]))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("5d10>=@N", "5d10 (counting each that shows {} or more)"),
        ("(@Size)d10>@N", "(1 [Size])d10 (counting each that shows above {})"),
        ("3d6<=@N", "3d6, needing {} or less"),
        ("3d6 [sneak] <= @N", "3d6 [sneak], needing {} or less"),
        ("4dF>=@N", "4dF, needing {} or more"),
        ("1d8>=@N", "1d8 (counting each that shows {} or more)"),
        ("2+1d8>=@N", "2 + 1d8, needing {} or more"),
        ("(2d6>=@N)*2", "(2d6 (counting each that shows {} or more)) × 2"),
        ("2d6 each >= @N", "2d6 (counting each that shows {} or more)"),
        ("2d6 total >= @N", "2d6, needing {} or more"),
        ("2d6 vs @N", "2d6, needing {} or more"),
        ("1d6! total >= @N", "1d6 (exploding on 6), needing {} or more"),
        ("1d6! on >= @N", "1d6 (exploding on {} or more)"),
        ("3d6!>=@N>=5", "3d6 (exploding on {} or more, counting each that shows 5 or more)"),
    ],
)
def test_a_roll_means_the_same_whatever_the_number_holds(text, meant):
    assert [reading(text, value) for value in VALUES] == [meant.format(each) for each in VALUES]


@pytest.mark.parametrize("value", VALUES)
@pytest.mark.parametrize(
    ("dice", "test", "word"),
    [
        ("2d6", ">=@N", "each"),
        ("2d20", "<=@N", "each"),
        ("(@Size)d6", ">=@N", "each"),
        ("1d6!", ">=@N", "on"),
    ],
)
def test_a_roll_that_games_use_in_both_ways_is_refused_with_both_spellings(dice, test, word, value):
    with pytest.raises(Refusal) as refused:
        reading(dice + test, value)
    for spelling in (f"{dice} {word} {test}", f"{dice} total {test}"):
        assert f"“{spelling}”" in refused.value.message
        assert reading(spelling, value)


def test_bounds_decide_if_every_value_within_them_would_be_read_alike():
    assert reading("2d6>=@N", 4, most=6) == "2d6 (counting each that shows 4 or more)"
    assert reading("2d6>=@N", 8, least=7) == "2d6, needing 8 or more"
    assert reading("1d6!>=@N", 8, least=7) == "1d6 (exploding on 6), needing 8 or more"
    assert reading("3d10!>=@N", 9, most=10) == "3d10 (exploding on 9 or more)"


def test_a_label_does_not_turn_a_count_into_a_total():
    with pytest.raises(Refusal, match="Count dice straight after them"):
        reading("5d10 fire >= @N", 12)
    with pytest.raises(Refusal, match="Write each straight after the dice"):
        reading("5d10 fire each >= @N", 12)


def test_the_words_work_with_plain_numbers_too():
    assert roll("3d6 total <= 5", dice=[1, 1, 2]).results[0].success
    assert roll("2d6 each >= 7", dice=[6, 6]).total == 0
    assert roll("5 + 1d20 each >= 15", dice=[15]).total == 6


def test_spelling_out_touches_only_the_bare_comparisons():
    text = spelled_out("3d6<=@N, 5d10 >= @N, 6d6>=5 # a>=@N", [SheetNumber("N", 3)])
    assert text == "3d6 total <=@N, 5d10 each >= @N, 6d6>=5 # a>=@N"


@pytest.fixture
def table():
    table = Table("open")
    table.play("create-character", name="Dusk")
    table.play("add-counter", on="Dusk", name="Need", value=4, most=6)
    return table


def result(table, dice):
    story = table.play("roll-saved", on="Dusk", name="Try", dice=dice)["story"]
    return [each["text"] for each in story if each["type"] == "outcome"]


def test_a_saved_roll_keeps_its_meaning_when_the_bounds_that_gave_it_change(table):
    table.play("save-roll", on="Dusk", name="Try", expression="2d6>=@Need")
    assert result(table, [6, 3]) == ["Try 1"]
    table.play("edit-field", on="Dusk", field="Need", least=7, most=12, value=8)
    assert result(table, [6, 3]) == ["Try 0"]


def test_a_refusal_names_the_number_and_saves_nothing(table):
    table.play("add-counter", on="Dusk", name="Foe's guard", value=8)
    for move in ({"move": "save-roll", "on": "Dusk", "name": "Try"}, {"move": "free-roll"}):
        with pytest.raises(Refusal, match=r"“2d6 each >=@\{Foe's guard\}” to count dice, or"):
            table.play(move.pop("move"), expression="2d6>=@{Foe's guard}", **move)


@pytest.mark.parametrize("value", [5, 11])
@pytest.mark.parametrize(
    ("stored", "bands", "meant"),
    [
        ("3d6<=@Skill", "", "3d6, needing {} or less"),
        ("5d10>=@Skill", "", "5d10 (counting each that shows {} or more)"),
        ("3d6<=@Skill", "0: Miss; 1+: Hit", "3d6 (counting each that shows {} or less)"),
    ],
)
def test_a_roll_that_was_stored_bare_is_read_as_it_was_meant(table, stored, bands, meant, value):
    table.play("add-counter", on="Dusk", name="Skill", value=value)
    table.play("save-roll", on="Dusk", name="Try", expression="1d6")
    state = table._table.state
    old = replace(state.all(SavedRoll)[0], expression=stored, bands=bands)
    assert str(old.dice(state)) == meant.format(value)
    rebanded = replace(old, **old.to_stored(state, {"bands": ""}))
    assert str(rebanded.dice(state)) == meant.format(value)


def test_a_character_file_with_an_unclear_roll_opens_and_the_roll_asks_to_be_mended(table):
    table.play("add-counter", on="Dusk", name="Guard", value=8)
    table.play("save-roll", on="Dusk", name="Try", expression="2d6 total >=@Guard")
    other = Table("open")
    other.play("import-character", file=table.export_character("Dusk").replace(" total ", ""))
    with pytest.raises(Refusal, match="“2d6 total >=@Guard” to add them up"):
        result(other, [6, 3])
    other.play("edit-field", on="Dusk", field="Try", expression="2d6 total >=@Guard")
    assert result(other, [6, 3]) == ["Try 9", "Success"]


def test_a_later_roll_can_start_with_a_name(table):
    table.play("save-roll", on="Dusk", name="Try", expression="1d20, (@Need)d6 each >= 5")
    assert result(table, [12, 5, 6, 1, 2]) == ["Roll 1: 12", "Roll 2: 2", "Try 14"]

"""Filling in a game's blanks from the book."""

import tomllib

import pytest

from aethertable import Refusal, Table
from aethertable.features.reference import all_rules
from aethertable.games import GAMES, game_in_file
from aethertable.rulesets.blanks.pasted_rows import as_pasted, read_pasted
from aethertable.rulesets.reading.rules import rules_of
from aethertable.rulesets.shipped import shipped_text
from tests.support.samples.game_files import BLANKS, game_file

BODY = BLANKS.partition('"Warden"')[2]


@pytest.fixture
def table(played):
    return played(BODY)


def fill(table, **options):
    return table("fill-in", seat="Gil", **options)


def written(table, *path):
    value = tomllib.loads(table.table.game_file())
    for key in path:
        value = value[key]
    return value


def steps(table, seat="Gil"):
    return [each["text"] for each in table.table.view(seat)["guide"]]


def test_a_rule_runs_once_its_number_is_filled_in(table):
    table("resist")
    assert table.values()["Strain"] == 0
    fill(table, cost=3)
    assert table.story("Ana") == ["Gil fills in Resisting.", "Cost: 3."]
    table("resist")
    assert table.values()["Strain"] == 3
    assert "# From the chapter that we lack." in table.table.game_file()
    assert written(table, "numbers", "Resisting", "Cost of a miss") == "?"


def test_a_number_is_corrected_and_cleared(table):
    before = table.table.game_file()
    fill(table, cost=3, cost_of_a_miss=0)
    fill(table, cost=2)
    assert table.story() == ["Gil corrects Resisting.", "Cost: 3 → 2."]
    assert written(table, "numbers", "Resisting", "Cost of a miss") == 0
    fill(table, cost=2, clear=True)
    assert written(table, "numbers", "Resisting", "Cost of a miss") == "?"
    fill(table, blank="resisting", clear=True)
    assert table.table.game_file() == before


def test_one_filling_is_undone_and_a_later_one_stands(table):
    first = fill(table, cost=3)["seq"]
    fill(table, strain_after=1)
    table("undo", seat="Gil", entry=first)
    assert written(table, "numbers", "Resisting", "Cost") == "?"
    assert written(table, "numbers", "Breaking", "Strain after") == 1


def test_a_stale_form_does_not_wipe_out_what_was_filled_in(table):
    seen = fill(table, strain_after=1)["seq"]
    fill(table, cost=3)
    with pytest.raises(Refusal, match="Someone has filled in Resisting"):
        fill(table, cost_of_a_miss=1, clear=True, seen=seen)


def test_only_the_gm_fills_in_and_with_no_gm_anyone_does(table, played):
    with pytest.raises(Refusal, match="GM"):
        table("fill-in", cost=3)
    without = played(BODY, 'gm = ""')
    without("fill-in", cost=3)
    assert written(without, "numbers", "Resisting", "Cost") == 3


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({}, "Say which blank: Resisting, Breaking, Rot or Omen."),
        ({"cost": 1, "strain_after": 1}, "one blank at a time: Resisting or Breaking."),
        ({"blank": "Rot"}, "Rot needs something from the book."),
        ({"rot": "Only one"}, "It needs two rows or more"),
        ({"rot": "1-3 Mould\n3-6 Rust"}, "overlap"),
        ({"omen": "2-6 Crow\n8-12 Bell"}, "2d6 can give 7"),
        ({"rot": "1 Lose {@Luck}\n2 Rust"}, "Rot cannot be filled in so. Nothing here is called"),
    ],
)
def test_a_bad_filling_is_refused_in_a_sentence(table, options, fault):
    with pytest.raises(Refusal, match=fault):
        fill(table, **options)


@pytest.mark.parametrize(
    ("pasted", "dice", "rows"),
    [
        ("Mould\nRust\nAsh", "1d3", {"1": "Mould", "2": "Rust", "3": "Ash"}),
        ("1–4 Mould\n5–6 [[Rust]]", "1d6", {"1-4": "Mould", "5-6": "Rust"}),
        (
            "| 2d4 | Rot |\n|-|-|\n| 2-5 | Mould |\n| 6+ | Rust |",
            "2d4",
            {"2-5": "Mould", "6+": "Rust"},
        ),
        ("d8\n3 or less: Mould\n4-8: Rust", "d8", {"3-": "Mould", "4-8": "Rust"}),
        ("d10\n0-4 Mould\n5-9 Rust", "d10", {"1-4": "Mould", "5-9": "Rust", "10": "Mould"}),
        ("01-50 Mould\n51-00 Rust", "1d100", {"1-50": "Mould", "51-100": "Rust"}),
        ("d46\n11-26 Mould\n31-46 Rust", "1d4*10+1d6", {"11-26": "Mould", "31-46": "Rust"}),
        ("d66\n11-36 Mould\n41-66 Rust", "d66", {"11-36": "Mould", "41-66": "Rust"}),
    ],
)
def test_pasted_rows_become_the_table_and_are_offered_again_for_correcting(
    table, pasted, dice, rows
):
    fill(table, rot=pasted)
    assert (written(table, "random", "Rot", "dice"), written(table, "random", "Rot", "rows")) == (
        dice,
        rows,
    )
    game = game_in_file(table.table.game_file())
    rot = rules_of(game.base, game.ruleset).moves["rot"]
    assert read_pasted(rot.blank, as_pasted(rot))[:2] == (dice, rows)


def test_a_table_is_rolled_corrected_and_cleared(table):
    before = table.table.game_file()
    fill(table, rot="1-4 Mould\n5-6 Rust")
    table("delve", dice=[5])
    assert "Rust" in str(table.table.log()[-1]["story"])
    fill(table, rot="Ash\nRust")
    assert written(table, "random", "Rot", "rows") == {"1": "Ash", "2": "Rust"}
    fill(table, blank="Rot", clear=True)
    assert table.table.game_file() == before


def test_rows_fit_the_dice_that_the_game_gives(table, played):
    fill(table, omen="\n".join(f"Omen {letter}" for letter in "abcdefghijk"))
    assert written(table, "random", "Omen", "rows", "12") == "Omen k"
    modified = played(BODY.replace('"2d6"', '"1d6 + @Strain"'))
    fill(modified, omen="1-3 Crow\n4-6 Bell")
    assert written(modified, "random", "Omen", "rows") == {"3-": "Crow", "4+": "Bell"}


def test_the_guide_offers_the_gm_each_blank_while_it_matters(table):
    routine = steps(table)
    table("resist")
    assert steps(table) == ["Fill in Resisting from your book. What it costs to resist.", *routine]
    assert not any("book" in each for each in steps(table, "Ana"))
    table("undo")
    assert steps(table) == routine
    table("resist")
    table("edit-field", field="Strain", value=7)
    assert steps(table)[1] == "Your book also has Breaking and Rot."
    fill(table, cost=1)
    assert [each.split(" from")[0] for each in steps(table)[:2]] == [
        "Fill in Breaking",
        "Fill in Rot",
    ]


def test_the_reference_shows_each_blank_and_what_was_filled_in(table):
    fill(table, cost=3)
    fill(table, rot="1-4 Mould\n5-6 Rust")
    entries = all_rules(game_in_file(table.table.game_file()))
    assert entries["from-your-book"].table[1:] == (
        ("Resisting", "Cost", "3"),
        ("Resisting", "Cost of a miss", "Not filled in"),
        ("Breaking", "Strain after", "Not filled in"),
        ("Rot", "1 to 4", "Mould"),
        ("Rot", "5 to 6", "Rust"),
        ("Omen", "Its rows", "Not filled in"),
    )
    assert [each.label for each in entries["resist"].offers] == ["Correct Resisting"]


def test_a_game_with_no_blank_has_no_such_move():
    assert "fill-in" not in game_in_file(game_file("")).moves


def first_blank(game):
    return next(each for each in rules_of(game.base, game.ruleset).fillable if each.numbers)


@pytest.mark.parametrize("key", ["hoist", "jacks"])
def test_a_game_as_it_ships_gets_a_small_file_that_extends_it(key):
    blank = first_blank(GAMES[key])
    table, number = Table(key, player="Gil"), blank.numbers[0]
    table.play("fill-in", **{number.key: 2})
    assert tomllib.loads(table.game_file()) == {
        "format": 1,
        "extends": key,
        "numbers": {blank.name: {number.name: 2, "filled": [number.name]}},
    }
    assert first_blank(game_in_file(table.game_file())).numbers[0].value == 2
    table.play("undo")
    assert table.game_file() == shipped_text(key)

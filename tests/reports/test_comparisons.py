"""A move's odds before and after a change of rules. Expected odds come from counting faces."""

from fractions import Fraction
from itertools import product

import pytest

from aethertable.games import game_in_file, shipped_games
from aethertable.reports.lab.comparisons import changed_moves, compare
from aethertable.reports.lab.sweeps import move_queries
from aethertable.rulesets.starter import file_of
from aethertable.web.pages.templating import macro

GAME = """
format = 1
title = "Lamps"
[character.Knacks]
Legs = { kind = "rating", most = 3 }
Hush = { kind = "rating", most = 3 }
[character.Kit]
Oil = { kind = "counter", start = 2, most = 4 }
[moves.Slip]
options.Knack = { from = "Knacks" }
options.Push = { kind = "flag" }
dice.Roll = "2d6 + @Knack + @Push + @Oil - 2"
outcomes = [
  { when = "@Roll >= 10", text = "Clean", tone = "good" },
  { when = "@Roll >= 7", text = "At a price", tone = "mixed" },
  { text = "Spotted", tone = "bad" },
]
[moves.Run]
dice.Roll = "1d6 + @Oil + @Legs"
[moves.Luck]
dice.Roll = "1d6"
outcomes = [{ when = "@Roll > 4", text = "Yes" }, { text = "No" }]
[moves.Rest]
then = [{ add = 1, to = "Oil" }]
[random.Weather]
rows = ["Rain", "Fog", "Sun"]
"""
CRITICAL = '{ when = "@Roll >= 12", text = "Critical", tone = "great" },\n'
CLEAN = '{ when = "@Roll >= 10", text = "Clean", tone = "good" },'


def edited(*edits):
    text = GAME
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return game_in_file(text)


def compared(key, *edits):
    return compare(edited(), edited(*edits), key)


def bands(bonus, *starts):
    """The chance that 2d6 + bonus falls in each band, from the lowest."""
    totals = [a + b + bonus for a, b in product(range(1, 7), repeat=2)]
    edges = zip((-99, *starts), (*starts, 99), strict=True)
    return [Fraction(sum(low <= each < high for each in totals), 36) for low, high in edges]


def legend(chart):
    return [(part.label, part.note) for part in chart.parts]


def test_a_new_outcome_is_compared_at_each_rating():
    chart = compared("slip", (CLEAN, CRITICAL + CLEAN))
    assert legend(chart) == [
        ("Spotted", ""),
        ("At a price", ""),
        ("Clean", ""),
        ("Critical", "new"),
    ]
    assert [row.label for row in chart.rows] == ["0", "1", "2", "3"]
    for knack, row in enumerate(chart.rows):
        before, after = row.bars
        assert (before.chances, after.chances) == (
            [*bands(knack, 7, 10), 0],
            bands(knack, 7, 10, 12),
        )
    assert chart.summary == "The largest change, at Knack 3: “Critical” goes from 0% to 28%."
    assert chart.notes == ["Counted with Oil 2, and without Push."]


def test_a_removed_outcome_keeps_its_place_and_a_reworded_one_its_bar():
    middle = '{ when = "@Roll >= 7", text = "At a price", tone = "mixed" },'
    chart = compared("slip", (middle, ""), ("Spotted", "Caught"))
    assert legend(chart) == [("Caught", "was Spotted"), ("At a price", "removed"), ("Clean", "")]
    low, high = bands(0, 10)
    assert [bar.chances for bar in chart.rows[0].bars] == [bands(0, 7, 10), [low, 0, high]]


def test_the_same_odds_or_no_earlier_rules_give_one_set_of_bars():
    renamed = compared("sneak", ("Slip", "Sneak"), ("Knack =", "Art ="), ("@Knack", "@Art"))
    assert (renamed.summary, renamed.rating) == ("These odds have not changed.", "Art (was Knack)")
    for chart in (renamed, compared("slip"), compare(None, edited(), "slip")):
        assert [[bar.chances for bar in row.bars] for row in chart.rows] == [
            [bands(knack, 7, 10)] for knack in range(4)
        ]


def test_a_renamed_move_is_compared_with_what_it_was():
    chart = compared("sneak", ("Slip", "Sneak"), (CLEAN, CRITICAL + CLEAN))
    assert chart.rows[0].bars[0].chances == [*bands(0, 7, 10), 0]
    assert (
        compared(
            "walk", ("[moves.Run]", "[moves.Walk]"), ('Roll = "1d6 + @Oil', 'Pace = "1d4')
        ).summary
        == "This roll is new."
    )


def test_a_value_that_only_one_version_allows_has_one_bar():
    chart = compared("slip", ("most = 3", "most = 4"), ("start = 2", "start = 3"))
    assert [(bar.version, bar.chances) for bar in chart.rows[4].bars] == [
        ("After", bands(5, 7, 10))
    ]
    assert chart.notes == ["Counted with Oil 3 (was 2), and without Push."]


def test_a_total_is_compared_across_the_rating_that_it_names():
    chart = compared("run", ("Legs", "Feet"), ("1d6 + @Oil", "1d8 + @Oil"))
    assert chart.rating == "Feet (was Legs)"
    assert [part.label for part in chart.parts] == [str(total) for total in range(3, 14)]
    before, after = chart.rows[1].bars
    assert before.chances == [0, *[Fraction(1, 6)] * 6, 0, 0, 0, 0]
    assert after.chances == [0, *[Fraction(1, 8)] * 8, 0, 0]
    assert chart.summary.endswith("the average goes from 5.5 to 6.5.")


def test_a_move_with_no_rating_and_a_random_table_have_one_row():
    (row,) = compared("luck", ("@Roll > 4", "@Roll > 3")).rows
    assert [bar.chances[1] for bar in row.bars] == [Fraction(2, 6), Fraction(3, 6)]
    chart = compared("weather", ('"Sun"', '"Sun", "Hail"'))
    assert chart.summary == "The largest change: “Hail” goes from 0% to 25%."
    assert chart.figures.rows[0] == ["Rain", "33.33% (1/3)", "25.00% (1/4)"]


def test_a_long_range_is_thinned_but_keeps_its_largest_change():
    wide = ("most = 3", "most = 100")
    odd_one = ("@Oil - 2", "@Oil - 2 - 99 * (@Knack = 37)")
    chart = compare(edited(wide), edited(wide, odd_one), "slip")
    assert [int(row.label) for row in chart.rows] == sorted([*range(0, 101, 10), 37])
    assert "at Knack 37" in chart.summary


def test_a_heavy_move_gets_a_sentence_and_a_move_with_no_dice_nothing():
    heavy = ('dice.Roll = "1d6"', 'dice.Roll = "100d1000kh50"')
    chart = compared("luck", heavy)
    assert (chart.summary, chart.rows) == ("Its exact odds would take too long to count here.", ())
    assert (
        compare(edited(heavy), edited(), "luck").summary == "Its old odds cannot be counted here."
    )
    assert changed_moves(edited(), edited(heavy)) == ["luck"]
    assert compared("rest") is None


def test_only_moves_with_other_odds_count_as_changed():
    assert changed_moves(edited(), edited(("Spotted", "Caught"), ("Luck", "Fate"))) == []
    assert changed_moves(edited(), edited(("start = 2", "start = 1"))) == ["slip", "run"]
    assert changed_moves(None, edited()) == ["slip", "run", "luck", "weather"]


@pytest.mark.parametrize("game", shipped_games().values(), ids=lambda game: game.key)
def test_the_shipped_games_have_whole_bars(game):
    assert changed_moves(game, game) == []
    for key in list(move_queries(game))[:3]:
        chart = compare(game, game, key)
        assert {sum(bar.chances) for row in chart.rows for bar in row.bars} == {1}


def test_the_chart_escapes_a_files_words_and_has_no_inline_style():
    html = macro("comparisons", "comparison")(compared("slip", ("Clean", "<b>Free"), ("10", "11")))
    assert "&lt;b&gt;Free" in html
    assert "<b>Free" not in html
    assert "style=" not in html
    assert "<td>16.67% (1/6)</td><td>8.33% (1/12)</td>" in html


def test_a_built_in_games_roll_is_compared_across_the_ratings_on_its_sheet():
    wands = shipped_games()["wands"]
    remix = game_in_file(file_of(wands).replace('Pool = "@Action +', 'Pool = "@Action + 1 +'))
    assert changed_moves(wands, remix) == ["roll"]
    chart = compare(wands, remix, "roll")
    assert (chart.rating, [row.label for row in chart.rows]) == ("Action", list("01234"))
    sixes = [1 - Fraction(5, 6) ** dice for dice in (2, 3)]
    assert [bar.chances[-1] for bar in chart.rows[2].bars] == sixes

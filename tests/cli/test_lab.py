"""The lab drops no series, and flattens none."""

import csv
import io
import re
from itertools import pairwise
from random import Random
from xml.etree import ElementTree

import pytest

from aethertable import odds
from aethertable.dice.odds import Odds
from aethertable.reports.lab.bins import bins_for
from tests.support.quick import rounds
from tests.support.tables import possible


@pytest.fixture
def chart(cli, tmp_path):
    def drawn(*words):
        cli("odds", *words, "--svg", tmp_path / "chart.svg")
        return ElementTree.parse(tmp_path / "chart.svg").getroot()

    return drawn


def texts(svg):
    return [each.text for each in svg.findall(".//{*}text")]


def plotted(svg):
    """Each line's heights in per cent, read off the picture's own axis."""
    labels = [each for each in svg.findall(".//{*}text") if each.text.endswith("%")]
    floor, ceiling = (float(labels[n].get("y")) - 4 for n in (0, 2))
    scale = float(labels[2].text[:-1]) / (floor - ceiling)
    lines = [each.get("points").split() for each in svg.findall(".//{*}polyline")]
    heights = [[float(point.split(",")[1]) for point in line] for line in lines if len(line) > 2]
    return [[(floor - y) * scale for y in line] for line in heights]


def test_every_cell_of_a_large_sweep_is_drawn(chart):
    sweep = ("--heists", "1..20", "--habit", "all", "--rolls", 0, "--marks", 1)
    drawn = texts(chart("wands", "career", *sweep))
    for habit in ("Careful", "Indulge", "Lay low", "Work"):
        assert all(f"Heists {heists}, {habit}" in drawn for heists in range(1, 21))


def test_a_forbidden_cell_is_drawn_as_such(chart):
    cast = ("hoist", "cast", "--spell", "gold", "--payment", "resist")
    drawn = texts(chart(*cast, "--profession", "wavebinder,envoy"))
    assert {"Not allowed", "Envoy: not allowed"} <= set(drawn)


@pytest.mark.parametrize("pair", [("3d6*10", "3d100"), ("2d6*10", "2d6"), ("300d6", "100d20")])
def test_each_line_sums_to_the_whole_on_an_even_axis(chart, pair):
    svg = chart(*pair)
    assert [sum(line) for line in plotted(svg)] == pytest.approx([100, 100], abs=0.5)
    ticks = [each for each in svg.findall(".//{*}text") if each.get("text-anchor") == "middle"]
    slopes = [
        (float(b.get("x")) - float(a.get("x"))) / (int(b.text) - int(a.text))
        for a, b in pairwise(ticks)
    ]
    assert len(slopes) > 2
    assert slopes == pytest.approx([slopes[0]] * len(slopes), rel=0.01)


def test_series_too_unlike_to_share_axes_get_a_chart_each(chart):
    assert texts(chart("1d6", "1d10000")).count("0%") == 2


def test_a_narrow_roll_beside_a_wide_one_keeps_its_own_rows(cli):
    assert len(re.findall(r"(?m)^\W*[1-4] +25(?:.00)?%", cli("odds", "1d4", "1000d6"))) == 4


def test_a_grouped_table_gives_each_bin_its_own_totals(cli):
    rows = re.findall(r"(\d+) to (\d+) +([\d.]+)%", cli("odds", "1d1000"))
    assert (rows[0][0], rows[-1][1]) == ("1", "999")
    assert all(float(share) == (int(high) - int(low) + 1) / 10 for low, high, share in rows)


def test_a_bin_holds_just_what_its_label_says():
    chance = Random(3)
    for _ in range(rounds(300)):
        series = []
        for _ in range(chance.randint(1, 3)):
            start, step = chance.randint(-500, 500), chance.choice([1, 1, 3, 10])
            values = range(start, start + step * chance.randint(1, 90), step)
            ways = {value: 10 ** chance.randint(0, 7) for value in values}
            series.append(Odds(ways, sum(ways.values())))
        bins = bins_for(series, 30)
        assert len(bins.starts) <= 30
        ends = [[int(end) for end in label.split(" to ")] for label in bins.labels()]
        for each in series:
            named = [sum(n for v, n in each.ways.items() if e[0] <= v <= e[-1]) for e in ends]
            assert bins.ways(each) == named
            assert sum(named) == each.total


def test_a_narrow_terminal_shows_every_series_whole(cli):
    shown = cli("odds", *(f"1d{sides}" for sides in range(2, 10)))
    shares = ("50.00", "33.33", "25.00", "20.00", "16.67", "14.29", "12.50", "11.11")
    assert all(f"{share}%" in shown for share in shares)


def test_successes_are_shown_for_the_expressions_that_have_a_target(cli, chart):
    assert "Successes" in cli("odds", "d20 vs 11", "2d6")
    assert "Successes" in texts(chart("d20 vs 11", "2d6"))


def test_a_long_label_is_wrapped_and_not_cut(chart):
    label = "2d6 # " + " ".join(f"word{n}" for n in range(30))
    drawn = texts(chart(label, "1d12"))
    assert max(map(len, drawn)) < 60
    assert " ".join(drawn).count("word29") >= 2


@pytest.mark.parametrize("bad", ["2d6 +", "30d100!"])
def test_the_bad_one_of_several_expressions_is_named(cli, bad):
    assert f"In “{bad}”" in cli("odds", "1d4", bad, status=1)


def test_saved_forecasts_carry_their_assumptions(cli, chart):
    drift = ("jacks", "drift", "--rolls", 2, "--chaos", "3,4")
    cells = cli("odds", *drift, "--json")["cells"]
    assert "starts at 4" in cells[1]["assumptions"][0]
    rows = list(csv.DictReader(io.StringIO(cli("odds", *drift, "--csv"))))
    assert all(f"starts at {row['chaos']}" in row["assumptions"] for row in rows)
    assert "starts at 3" in " ".join(texts(chart(*drift)))


def test_a_career_is_a_campaign_unless_it_is_told_otherwise(cli):
    given = {"habit": "work", "rolls": 0, "marks": 5, "stress": 45, "heists": 1}
    assert possible(odds("wands", "career", **given)["story"]) == {"stress": 1}
    one_shot = odds("wands", "career", settings={"mode": "one-shot"}, **given)
    assert possible(one_shot["story"]) == {"goes-on": 1}
    assert "no Heat" in cli("odds", "wands", "career", "--set", "mode=one-shot")


def test_saved_files_name_what_was_held_and_what_was_refused(cli):
    career = cli("odds", "wands", "career", "--heists", 2, "--stress", 31, "--json")
    assert "31" in " ".join(career["assumptions"])
    sweep = cli("odds", "hoist", "cast", "--spell", "gold", "--profession", "all", "--csv")
    assert '"envoy","refused",' in sweep

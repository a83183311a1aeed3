"""Seeded tables in every style are read back, and no text at all can break the reader."""

import csv
import io
from itertools import pairwise, product
from random import Random

import pytest

from aethertable.notes.tables.reader import read_tables
from tests.support.quick import rounds

RESULTS = (
    *("A bear", "Rain, then fog", "2d6 wolves", "10 gold", "Nothing happens.", "rats in the grain"),
    *("**Ambush!** Roll again", "[[Mirel|The fence]]", 'A sign: "Keep out"', "1,000 arrows"),
    *("Éclair; stale", "A long grey road that runs on to the north", "3 days of rain", "+1 sword"),
)
TOTALS = {
    **{f"d{sides}": range(1, sides + 1) for sides in (4, 6, 8, 12, 20, 100)},
    "2d6": range(2, 13),
    "3d6": range(3, 19),
    "d66": [10 * tens + units for tens, units in product(range(1, 7), repeat=2)],
}


def in_lines(dice, rows, chance):
    mark = chance.choice(["{}. ", "{}) ", "{}: ", "{}\t", "**{}** ", "- {}: ", "{} | ", "({}) "])
    title = chance.choice([dice, f"{dice} Finds", f"Finds ({dice})", f"Roll {dice}:"])
    return [title, *(mark.format(label) + text for label, text in rows)]


def in_markdown(dice, rows, chance):
    heading = chance.choice([dice, f"`dice: {dice}`", f"**{dice}**", f"Roll ({dice})"])
    grid = [(heading, "Find"), *((label, text.replace("|", "\\|")) for label, text in rows)]
    if chance.random() < 0.3:
        grid.insert(0, ("", ""))
    edge, quote = chance.choice(["| {} |", "|{}|"]), chance.choice(["", "", "> "])
    lines = [quote + edge.format(" | ".join(row)) for row in grid]
    return [lines[0], f"{quote}|---|:-:|", *lines[1:], *chance.choice([[], ["^Some-id"]])]


def in_a_spreadsheet(dice, rows, chance):
    out, grid = io.StringIO(), [(dice, "Find"), *rows]
    if chance.random() < 0.3:
        grid = [row[::-1] for row in grid]
    csv.writer(out, delimiter=chance.choice(",;\t")).writerows(grid)
    return out.getvalue().splitlines()


def as_a_list(dice, rows, chance):
    bullet = chance.choice(["", "- ", "* ", "• ", "1. "])
    return [f"**{dice}**", *(bullet + text for _, text in rows)]


def some_table(style, chance):
    """Its lines, and the result of each total."""
    dice = chance.choice(list(TOTALS))
    totals, dash = list(TOTALS[dice]), chance.choice(["-", "–", " - ", " to "])
    cuts = range(1, len(totals))
    cuts = cuts if style is as_a_list else sorted(chance.sample(cuts, chance.randint(1, 3)))
    rows, wanted = [], {}
    for start, end in pairwise([0, *cuts, len(totals)]):
        ends = dict.fromkeys((totals[start], totals[end - 1]))
        label = dash.join(f"{n % 100:02}" if dice == "d100" else str(n) for n in ends)
        rows.append((label, chance.choice(RESULTS)))
        wanted |= dict.fromkeys(totals[start:end], rows[-1][1])
    return style(dice, rows, chance), wanted


STYLES = (in_lines, in_markdown, in_a_spreadsheet, as_a_list)


def results_of(table):
    assert not (table.fault or table.is_in_doubt), table.fault
    return {total: table.row_for(total).text for total in table.dice.totals}


@pytest.mark.parametrize("style", STYLES)
def test_a_table_is_read_back_in_whatever_style_it_was_written(style):
    chance = Random(1)
    for _ in range(rounds(300, usually=120)):
        lines, wanted = some_table(style, chance)
        above = chance.choice([[], ["Use this in the marsh, by night.", ""]])
        below = chance.choice([[], ["", "Each result is found only once."]])
        text = chance.choice(["\n", "\r\n"]).join([*above, *lines, *below])
        (table,) = read_tables(text).tables
        assert results_of(table) == wanted, text


def test_tables_of_mixed_styles_under_headings_are_each_read_back():
    chance = Random(2)
    for _ in range(rounds(100)):
        written = {f"Part {name}": some_table(chance.choice(STYLES), chance) for name in "ABC"}
        text = "\n".join(f"## {name}\n" + "\n".join(lines) for name, (lines, _) in written.items())
        found = {each.title: results_of(each) for each in read_tables(text).tables}
        assert found == {name: wanted for name, (_, wanted) in written.items()}, text


SIGNS = '1 2 3 00 0 11 66 999999 - – + . : ) | , ; # > * [[ ]] \\ ^a ` % <= ( / ٣ ² " === ``` [!a]'
WORDS = "d6 2d6 d% d66 d666 d0 999d999 dF Roll Fog fog 1.0 or to"
PIECES = (
    *f"{SIGNS} {WORDS}".split(),
    *("\t", " ", "  ", "\x0c", "\n", "\n", "\n", "\n", "\n\n", "\n1. ", "\n2-3 ", "\n- "),
    *("\n|-|-|\n", "\n## ", "\n|1|2|", "\n1,", "\n2,", "\n|d6|d6|"),
)


def test_any_text_gives_tables_or_one_sentence_against_each():
    chance, rollable = Random(1), 0
    for _ in range(rounds(4_000, usually=1_200)):
        text = "".join(chance.choices(PIECES, k=chance.randint(1, 50)))
        for table in read_tables(text, chance.choice(["auto", "lines", "prose"])).tables:
            assert "\n" not in table.fault
            if not table.fault:
                rollable += 1
                assert sum(each for _, each in table.chances()) == 1, text
    assert rollable > rounds(500, usually=150)


def test_no_word_is_lost_from_a_table_that_is_torn_about():
    """Whatever becomes of it, each is in a row, a title or a line that is named as no row."""
    chance = Random(3)
    for _ in range(rounds(1_000, usually=400)):
        lines, _ = some_table(chance.choice(STYLES), chance)
        lines = lines[:12]
        for _ in range(chance.randint(1, 3)):
            lines.insert(chance.randint(0, len(lines)), chance.choice(["", "Zq{}", "zq{} too."]))
        text = "\n".join(line.replace("{}", f"{n}x") for n, line in enumerate(lines))
        read = read_tables(text)
        if not any(each.fault for each in read.tables):
            words = [word for word in text.split() if word.lower().startswith("zq")]
            assert all(word in str(read) for word in words), text

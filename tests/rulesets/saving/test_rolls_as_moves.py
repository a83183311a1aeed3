"""A saved roll and the move that is made from it have the same dice, bands and odds."""

import re
from random import Random

import pytest

from aethertable import Refusal, Table
from tests.support.quick import rounds
from tests.support.samples.dice_text import MODIFIERS, well_formed
from tests.support.tables import parts

NAMES = ("@Legs", "@{Salt and pepper}", "@{Fate points}", "@Legs max", "@Legs min", "@Roll")
NAMED_MODIFIERS = ("ro<{}", "rr>{}", "! on >= {}", "!! on = {}", " min-1", " rerolling 1 or 3 once")
BANDS = ("", "", "1-: Low; 2-4: Middling; 5+: High", "-1-: Under; 0: Nothing; 1+: Over")
CANNOT_BE_SAID = "round its division in brackets"


def with_names(chance, text):
    """Put names where a roll has plain numbers, sizes of pools, modifiers and comparisons."""

    def sometimes(*shapes):
        def swap(found):
            shape = chance.choice([found[0], chance.choice(shapes)])
            return shape.format(chance.choice(NAMES))

        return swap

    text = re.sub(r"(?<![\w=<>@])\d(?![\dxd])", sometimes("{}", "({} + 1)", "({}/2)"), text)
    text = re.sub(r"(?<![\w)])\d(?=d)", sometimes("(@Legs)", "@Legs "), text)
    text = re.sub(r">=2", sometimes(" each >= {} ", ">={} ", " each < {} "), text)
    extra = (f"{each} " for each in (*NAMED_MODIFIERS, *MODIFIERS))
    return re.sub(r"(?<=d3)(?!\w)", sometimes(*extra), text)


def table_with_numbers(legs):
    table = Table("open", seed=5)
    table.play("create-character", name="Dusk")
    table.play("add-counter", on="Dusk", name="Legs", value=legs, least=-1, most=3)
    for name, value in (("Salt and pepper", 2), ("Fate points", 3), ("Roll", 1)):
        table.play("add-counter", on="Dusk", name=name, value=value)
    return table


def save_random_rolls(table, chance, count):
    saved = {}
    while len(saved) < count:
        text, name = with_names(chance, well_formed(chance)), f"Try {len(saved)}x"
        text += chance.choice(["", "", "", " total <= @Legs + 2", " to hit", " # a label"])
        try:
            table.play(
                "save-roll", on="Dusk", name=name, expression=text, bands=chance.choice(BANDS)
            )
        except Refusal:
            continue
        saved[name] = text
    return saved


def odds_and_throw(table, move, faces=None, **options):
    """A roll's odds, the dice that it threw, and what it came to. A refusal gives None."""
    try:
        odds = table.preview(move, **options)["odds"]
        entry = table.play(move, **options, **({"dice": faces} if faces else {}))
    except Refusal:
        return None
    charts = [{label: p for label, p in bars.items() if p} for bars in odds.values()]
    dice = [(each["sides"], each["faces"], each["dropped"]) for each in parts(entry, "roll")]
    # A result ends with its band, its verdict or its total.
    results = [(each["text"].split()[-1], each["total"]) for each in parts(entry, "outcome")]
    return charts, dice, results


@pytest.mark.parametrize("seed", range(rounds(8, usually=4)))
def test_any_saved_roll_becomes_a_move_with_the_same_dice_bands_and_odds(seed):
    chance = Random(seed)
    table = table_with_numbers(legs=2)
    texts = save_random_rolls(table, chance, 25)
    saved = table.save_as_game()
    # The file must not rest on the values that the sheet had when it was saved.
    table.play("tick", on="Dusk", clock="Legs", to=chance.choice([-1, 0, 1, 3]))
    modifier = chance.choice([0, 2, -1])
    before = {
        name: odds_and_throw(table, "roll-saved", on="Dusk", name=name, modifier=modifier)
        for name in texts
    }
    table.play("change-rules", file=saved.game_file)

    stayed = {each["name"] for each in table.view()["characters"][0]["fields"]} & texts.keys()
    *reasons, _ = saved.left_out
    for reason in reasons:
        assert re.search(f"{CANNOT_BE_SAID}|no dice|100 dice", reason), texts[
            re.search(r"Try \d+x", reason)[0]
        ]
    assert stayed == set(re.findall(r"Try \d+x", str(reasons)))
    compared = [name for name in texts if before[name] and name not in stayed]
    assert len(compared) >= 10
    for name in compared:
        faces = [face for _, thrown, _ in before[name][1] for face in thrown]
        move = name.lower().replace(" ", "-")
        odds, *thrown = odds_and_throw(table, move, faces, modifier=modifier)
        # A saved roll gives up sooner than a move on odds that take long to count.
        assert (before[name][0] and odds, *thrown) == before[name], texts[name]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("/r 2W6 plus @legs", "2d6 + @Legs + @Modifier"),
        ("4d6 drop lowest", "4d6dl1 + @Modifier"),
        ("d20+@Legs adv vs 15", "1d20 + @Legs + @Modifier [+] >= 15"),
        ("3d6<=@Fate points", "3d6 + @Modifier <= @Fate points"),
        ("6d10!10>=8f1", "6d10! each >= 8 f=1 + @Modifier"),
        ("1d66 + d66 + 1,000", "1d66 + d66 + 1000 + @Modifier"),
        ("1d20 to hit, 2d6 fire", "1d20 [to hit] + @Modifier; 2d6 [fire]"),
    ],
)
def test_the_dice_are_written_plainly(typed, written):
    table = table_with_numbers(legs=2)
    table.play("save-roll", on="Dusk", name="Try", expression=typed)
    assert f'"{written}"' in table.save_as_game().game_file


def test_a_total_outside_every_band_has_no_outcome():
    table = table_with_numbers(legs=0)
    bands = "1: One; 2-5: Some; 6: Six"
    table.play("save-roll", on="Dusk", name="Try", expression="1d6+@Legs", bands=bands)
    table.play("change-rules", file=table.save_as_game().game_file)
    table.play("tick", on="Dusk", clock="Legs", to=1)
    (odds,) = table.preview("try")["odds"].values()
    assert {text: p * 6 for text, p in odds.items()} == {
        "One": 0, "Some": 4, "Six": 1, "No outcome": 1,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("roll", "reason"),
    [
        ({"expression": "@Legs * 2"}, "rolls no dice"),
        ({"expression": "101d6"}, "at most 100 dice"),
        ({"expression": "ceil(1d6 + (@Legs / 2))"}, CANNOT_BE_SAID),
        ({"expression": "1d2", "bands": "1: Lose {@Legs}; 2: Win"}, "braces"),
        ({"expression": "1d2", "bands": "1: See [[The map]]; 2: Win"}, "links"),
        ({"expression": "1d2", "bands": "1: Dusk falls; 2: Win"}, "names a player or a character"),
    ],
)
def test_a_roll_that_a_file_cannot_hold_is_announced_and_stays_on_its_sheet(roll, reason):
    table = table_with_numbers(legs=2)
    table.play("save-roll", on="Dusk", name="Odd one", **roll)
    table.play("save-roll", on="Dusk", name="Plain", expression="1d6")
    saved = table.save_as_game()
    assert "Odd one" in saved.left_out[0] and reason in saved.left_out[0]
    table.play("change-rules", file=saved.game_file)
    assert table.play("roll-saved", on="Dusk", name="Odd one") and table.play("plain")

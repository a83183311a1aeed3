"""Sheets keep their values, each in the right field, as the rules reshape them."""

import pytest

from aethertable import Refusal, Table
from aethertable.games import GAMES
from tests.support.samples.game_files import game_file

SHEET = "[character.Stats]\n"


def change(table, body):
    """Play by new rules, and return their preview."""
    preview = table.preview("change-rules", "Gil", file=game_file(body))
    table("change-rules", "Gil", file=game_file(body))
    return preview


@pytest.mark.parametrize(
    ("field", "most"),
    [
        ('kind = "counter", most = 9', 9),
        ('kind = "rating"', 4),
        ('kind = "clock", segments = 3', 3),
    ],
)
def test_a_clock_takes_another_shape_and_keeps_its_value(played, field, most):
    table = played(SHEET + 'Heat = { kind = "clock", segments = 6, start = 5 }')
    change(table, SHEET + f"Heat = {{ {field} }}")
    assert table.values() == {"Heat": 5}
    table("tick", on="Tam", clock="Heat", to=1)
    table("tick", on="Tam", clock="Heat", by=20)
    assert table.values() == {"Heat": most}


@pytest.mark.parametrize("segments", [0, 1])
def test_a_clock_made_by_hand_still_needs_two_segments(played, segments):
    table = played(SHEET + 'Heat = { kind = "counter" }')
    table("add-clock", on="Tam", name="Doom")
    with pytest.raises(Refusal, match="from 2 to 24"):
        table("edit-field", on="Tam", field="Doom", segments=segments)


def counters(**options):
    lines = (f'{name} = {{ kind = "counter", {more} }}\n' for name, more in options.items())
    return SHEET + "".join(lines)


HARM_AND_STRESS = counters(Harm="start = 1", Stress="start = 2")
CHAINED = counters(Stress='was = "Harm"', Strain='was = "Stress"')


@pytest.mark.parametrize(
    ("renamed", "values"),
    [
        (CHAINED, {"Stress": 1, "Strain": 2}),
        (counters(Strain='was = "Stress"', Stress='was = "Harm"'), {"Stress": 1, "Strain": 2}),
        (counters(Harm='was = "Stress"', Stress='was = "Harm"'), {"Harm": 2, "Stress": 1}),
        (counters(Stress='was = "Harm"'), {"Stress": 1, "Stress 2": 2}),
    ],
)
def test_a_field_takes_a_name_that_another_gives_up_and_does_so_once(played, renamed, values):
    table = played(HARM_AND_STRESS)
    change(table, renamed)
    assert table.values() == values
    change(table, renamed + 'Luck = { kind = "counter" }')
    assert table.values() == values | {"Luck": 0}


def test_a_character_from_the_last_version_is_renamed_on_import(played):
    file = played(HARM_AND_STRESS).table.export_character("Tam")
    table = played(CHAINED, characters=False)
    table("import-character", file=file)
    assert table.values() == {"Stress": 1, "Strain": 2}


def test_a_counter_that_overflows_keeps_its_most(played):
    xp = (
        counters(Xp="most = 8, overflows = true")
        + 'Over = { kind = "formula", is = "@Xp - @Xp max" }\n'
    )
    table = played(xp)
    for to in (8, 12):
        table("tick", on="Tam", clock="Xp", to=to)
    assert table.values()["Over"] == 4
    assert not change(table, xp.replace("8", "7")).get("warnings")
    assert table.values()["Over"] == 5


HOPE = '[templates.{}.Own]\nHope = {{ kind = "counter", {} }}\n'


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        (counters(Cap="start = 6", Hope='most = "@Cap", shared = true'), "must be a number"),
        (
            HOPE.format("Monk", "most = 5, shared = true")
            + HOPE.format("Thief", "most = 3, shared = true"),
            "Hope is shared, so",
        ),
        (
            HOPE.format("Monk", "most = 5") + HOPE.format("Thief", "most = 5, shared = true"),
            "Hope is shared, so",
        ),
    ],
)
def test_a_shared_number_has_the_same_bounds_on_every_sheet(body, mistake):
    with pytest.raises(Refusal, match=mistake):
        Table(game_file=game_file(body))


def test_sharing_a_number_takes_the_highest_value_and_keeps_the_others(played):
    double = 'Double = { kind = "formula", is = "2 * @Hope" }'
    table = played(counters(Hope="start = 1") + double)
    table("tick", "Bo", on="Orlo", clock="Hope", to=5)
    preview = change(table, counters(Hope="most = 3, shared = true") + double)
    assert ["Shared, at the highest value", "Hope"] in preview["steps"]
    assert table.values() == {"Hope": 5, "Double": 10, "Hope 2": 1}
    assert table.values("Orlo") == {"Hope": 5, "Double": 10}
    table("create-character", name="Zed")
    for by, value in ((-1, 4), (-2, 2), (9, 3)):
        table("tick", on="Zed", clock="Hope", by=by)
        assert [table.values(name)["Hope"] for name in ("Tam", "Orlo", "Zed")] == [value] * 3


def test_a_new_shared_number_follows_one_that_was_made_by_hand(played):
    table = played(counters(Luck="start = 1"))
    table("add-counter", on="Tam", name="Hope", value=2)
    change(table, counters(Luck="start = 1", Hope="start = 5, shared = true"))
    assert table.values() == table.values("Orlo") == {"Luck": 1, "Hope": 2}


def test_the_story_gives_only_the_bounds_that_the_rules_give(played):
    table = played(
        counters(Coin="start = 60, most = 100", Debt="start = 9, most = 20, secret = true")
    )
    change(table, counters(Coin="most = 10", Debt="most = 5, secret = true"))
    assert table.story()[1:] == [
        "Coin: limit 100 → 10; starting value removed.",
        "Debt: limit 20 → 5; starting value removed.",
    ]
    table("undo", "Gil")
    table("redo", "Gil")
    for to in (50, 5):
        table("tick", on="Tam", clock="Coin", to=to)
    table("undo")
    changes = [line for entry in table.table.log("Gil") for line in entry["changes"]]
    assert changes == ["Coin: 60 → 50", "Coin: 50 → 5", "Coin: 5 → 50"]
    assert "Most" not in table.table.journal(secrets=True)


def template(name, field, was=""):
    old = f'was = "{was}"\n' if was else ""
    return f'[templates.{name}]\n{old}Own.{field} = {{ kind = "counter", start = 1 }}\n'


@pytest.mark.parametrize(("monk", "thief"), [("Friar", "Rogue"), ("Thief", "Monk")])
def test_a_renamed_template_keeps_its_characters(played, monk, thief):
    table = played(template("Monk", "Calm") + template("Thief", "Loot"), characters=False)
    table("create-character", name="Tam", template="Monk")
    table("tick", on="Tam", clock="Calm", to=4)
    file = table.table.export_character("Tam")
    renamed = template(thief, "Loot", was="Thief") + template(monk, "Calm", was="Monk")
    assert change(table, renamed)["steps"] == [
        ["Renamed", f"Thief is now {thief}"],
        ["Renamed", f"Monk is now {monk}"],
        ["The game", "templates in a new order"],
    ]
    change(table, renamed + "# A later version.")
    assert table.values() == {"Template": monk, "Calm": 4}
    if monk == "Friar":
        table("remove-character", character="Tam")
        table("import-character", file=file)
        assert table.values() == {"Template": monk, "Calm": 4}


def test_a_character_who_comes_back_into_play_takes_the_shared_value():
    table = Table(game_file=game_file(counters(Hope="shared = true"), 'extends = "hoist"'))
    for _, move in GAMES["hoist"].ready_made[:2]:
        table.play(move)
    away, other = (each["name"] for each in table.view()["characters"])
    table.play("correct", character=away, lost=True)
    table.play("tick", on=other, clock="Hope", to=5)
    table.play("correct", character=away, lost=False)
    table.play("tick", on=away, clock="Hope")
    fields = (field for each in table.view()["characters"] for field in each["fields"])
    assert [each["value"] for each in fields if each["name"] == "Hope"] == [6, 6]

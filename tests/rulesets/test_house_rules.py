"""Files that extend a built-in game, and change its numbers through its own rules."""

import pytest

from aethertable import Refusal, Table
from aethertable.games import GAMES
from tests.support.samples.rules_versions import VERSIONS


def house(game, body, **settings):
    table = Table(game_file=f'format = 1\nextends = "{game}"\n{body}', settings=settings)
    table.play(GAMES[game].ready_made[0][1])
    return table


def adding(amount, number):
    return f'[moves.Jolt]\nthen = [{{ add = {amount}, to = "{number}" }}]\n'


def sheet(table):
    return table.view()["characters"][0]


def kinds(table):
    return [each["kind"] for each in table.view()["questions"]]


def test_stress_added_in_wands_brings_its_repercussion():
    table = house("wands", adding(3, "Stress"))
    table.play("jolt")
    assert (sheet(table)["stress"], kinds(table)) == (3, [])
    table.play("jolt")
    # The fifth Stress clears the track, and the sixth starts it again.
    assert (sheet(table)["stress"], kinds(table)) == (1, ["repercussion"])
    table.play("undo")
    assert (sheet(table)["stress"], kinds(table)) == (3, [])


def test_in_a_campaign_it_marks_heat_and_ten_heat_ends_the_story():
    table = house(
        "wands", adding(5, "Stress") + adding(9, "Heat").replace("Jolt", "Raid"), mode="campaign"
    )
    table.play("jolt")
    assert (sheet(table)["stress"], sheet(table)["heat"]) == (5, 1)
    table.play("raid")
    assert kinds(table) == ["repercussion", "ending"]


def test_a_roll_reads_the_games_numbers_and_those_that_it_works_out():
    table = house("wands", '[moves.Lurk]\ndice.Roll = "1d6 + @Sneak + @Trouble"\n')
    # Vex has Sneak 2, and two of Trouble's three Actions.
    assert table.play("lurk", dice=[1])["story"][-1]["total"] == 5


def test_a_trigger_and_a_formula_follow_the_games_own_moves():
    table = house(
        "wands",
        """
        [character.Nerves]
        Calm = { kind = "formula", is = "5 - @Stress" }
        Twitches = { kind = "counter" }
        [triggers.Edgy]
        when = "@Stress >= 2"
        then = [{ add = 1, to = "Twitches" }]
        """,
    )
    for _ in range(3):
        table.play("mark-stress")
    assert [each["value"] for each in sheet(table)["fields"][-2:]] == [2, 1]


def test_damage_past_0_life_in_seacat_brings_a_burden_and_healing_stops_at_the_maximum():
    table = house("seacat", adding(-99, "Life") + adding(99, "Life").replace("Jolt", "Mend"))
    full = sheet(table)["life"]
    table.play("jolt")
    assert (sheet(table)["life"], kinds(table)) == (0, ["burden"])
    table.play("mend")
    assert sheet(table)["life"] == full


def test_chaos_added_in_jacks_calls_a_wake_check():
    table = house("jacks", adding(9, "Chaos"))
    table.play("jolt")
    assert kinds(table) == ["wake-check"]


def test_a_player_can_move_a_secret_hostility_but_never_show_it():
    table = house("jacks", adding(1, "Hostility") + '[moves.Peek]\ndice.Roll = "1d6 + @Hostility"')
    table.join("Ana")
    table.play("hostility", value=7, secret=True)
    assert table.play("jolt", seat="Ana")["changes"] == []
    assert table.log()[-1]["changes"] == ["Hostility: 7 → 8"]
    with pytest.raises(Refusal, match="secret"):
        table.play("peek", seat="Ana")


def test_a_number_that_hoist_keeps_in_a_field_is_changed_there():
    table = house("hoist", adding(2, "XP"))
    table.play("jolt")
    assert {each["name"]: each["value"] for each in sheet(table)["fields"]}["XP"] == 2


@pytest.mark.parametrize("game", ["jacks", "seacat"])
def test_the_games_own_rounds_fire_a_trigger(game):
    body = '[table.Time]\nFuse = { kind = "clock", segments = 4 }\n[triggers.Burn]\nat = "round"\n'
    table = house(game, body + 'then = [{ add = 1, to = "Fuse" }]')
    table.play("next-round")
    assert table.view()["clocks"][0]["value"] == 1


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (adding(1, "Campaign"), "Line 4: Campaign is worked out by the game"),
        (adding(1, "Toil"), "Line 4: Toil is a formula"),
        ("[moves.Factor]\n", "Line 3: The table already has a move factor"),
        ('[character.More]\nStress = { kind = "counter" }', "Line 4: The sheet already has Stress"),
        (
            '[character.More]\nDemons = { kind = "counter" }',
            "Line 4: Wands in the Aether already has Demons",
        ),
    ],
)
def test_a_clash_with_the_game_is_a_mistake(body, message):
    with pytest.raises(Refusal, match=message):
        house("wands", body)


@pytest.mark.parametrize("game", VERSIONS)
def test_every_version_that_the_state_machine_draws_on_is_a_good_file(game):
    for text in VERSIONS[game]:
        Table(game_file=text)


def test_a_foes_life_that_house_rules_take_over_still_puts_it_out():
    table = house("seacat", "")
    table.play("add-foe", name="Goblin", life=4)
    rules = (
        'format = 1\nextends = "seacat"\n[cards.Foe.Body]\nLife = { kind = "counter", least = 0 }'
    )
    table.play("change-rules", file=rules)
    table.play("tick", on="Goblin", clock="Life", to=0)
    assert table.card("Goblin")["status"] == "Out"

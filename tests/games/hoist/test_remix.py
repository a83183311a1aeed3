"""A designer's changes to the printed file, in the real rules."""

import re
from fractions import Fraction

import pytest

from aethertable import Refusal, Table, game_file, odds
from aethertable.games.hoist.characters import Sailor
from aethertable.rulesets.editing.renames import rename
from tests.support.tables import answer, numbers, outcomes, question_kinds, refused, story_text

_SUCCESS = '  { when = "@Roll >= 6", text = "Success"'
_CLEAN_FIVE = '  { when = "@Roll = 5", text = "By a whisker", key = "success" },\n'
_CAROUSE = """
[moves.Carouse]
dice.Roll = "pool(@Consort)"
outcomes = [
  { when = "@Roll >= 4", text = "A fine night" },
  { text = "A brawl", then = [{ ask = "Brawl" }] },
]

[questions.Brawl]
choices = [{ text = "Stand", then = [{ add = 2, to = "Harm" }] }, { text = "Run" }]
"""


def edited(*changes):
    text = game_file("hoist")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def seated(text, **sheet):
    table = Table(game_file=text, player="GM", seed=1)
    table.play("create-character", name="Isa", profession="wavebinder", **sheet)
    return table


REMIX = (
    edited(
        ("Channel", "Weave"),
        ("Wits", "Cunning"),
        ('"Gold cost" = 6', '"Gold cost" = 9'),
        ('"Most Stress without a Scar" = 10', '"Most Stress without a Scar" = 8'),
        (_SUCCESS, _CLEAN_FIVE + _SUCCESS),
    )
    + _CAROUSE
)


@pytest.fixture(params=["from the start", "in mid-play"])
def remixed(request):
    if request.param == "from the start":
        return seated(REMIX, weave=1, cunning=1)
    table = seated(game_file("hoist"), channel=1, wits=1)
    table.play("change-rules", file=REMIX)
    return table


def test_renamed_ratings_still_cast_and_resist(remixed):
    told = str(remixed.play("cast", spell="silver", dice=[6])["story"])
    told += str(answer(remixed, "resist", dice=[1, 1, 2])["story"])
    assert "Weave 1" in told and "Resist with Cunning" in told
    assert numbers(remixed, "stress", "channel", "wits") == (2, 1, 1)
    assert "Cunning would be 2" in remixed.preview("correct", trade=1)["steps"][0][1]


def test_rolling_the_rating_that_casts_offers_a_cast_instead(remixed):
    game, state = remixed._table.game, remixed._table.state
    isa = state.all(Sailor)[0].ref
    weave, sway = (
        game.decode({"move": "roll", "character": isa, "action": each}).preview(state)
        for each in ("weave", "sway")
    )
    assert [each.as_data() for each in weave.offers] == [{"move": "cast", "character": isa}]
    assert sway.offers == ()


def test_a_new_price_and_a_new_threshold_bring_a_scar(remixed):
    remixed.play("cast", spell="gold", dice=[6])
    answer(remixed, "accept")
    assert (numbers(remixed, "stress"), question_kinds(remixed)) == ((9,), ["scar"])


def test_a_new_band_counts_as_its_key_says(remixed):
    assert "By a whisker" in str(remixed.play("roll", action="Weave", dice=[5])["story"])
    assert "By a whisker" in str(remixed.play("cast", spell="brass", dice=[5])["story"])
    assert question_kinds(remixed) == ["payment"]
    chart = remixed.preview("cast", spell="brass")["odds"]["Outcome"]
    assert (chart["By a whisker"], chart["Partial success"]) == (Fraction(1, 6), Fraction(1, 6))


def test_a_new_move_with_a_choice_changes_what_a_cast_heals(remixed):
    assert outcomes(remixed.play("carouse", dice=[2, 6])) == ["a-brawl"]
    answer(remixed, "stand")
    remixed.play("cast", patient="Isa", dice=[6])
    answer(remixed, "accept", "2")
    assert numbers(remixed, "harm") == (0,)


def test_the_lab_follows_the_file(tmp_path):
    (path := tmp_path / "remix.toml").write_text(REMIX, encoding="utf-8")
    figures = odds(path, "cast", spell="gold")
    assert (figures["stress"], figures["scar"]["scarred"]) == ({9: 1}, 1)


def test_a_cast_speaks_of_stress_by_its_new_name():
    text = rename(game_file("hoist"), ("character", "Toll", "Stress"), "Strain")
    table = seated(text, channel=1)
    told = str(table.preview("cast", spell="teleport"))
    told += str(table.play("cast", spell="teleport", dice=[4])["story"])
    for choice in ("overload", "stress", "resist", "scar"):
        told += str(table.view()["questions"][0]["prompt"]) + str(answer(table, choice)["story"])
    told += story_text(table.play("adjust", counter="stress"))
    assert "Strain" in told and "Stress" not in told


def test_a_cost_that_a_counter_cannot_hold_is_told():
    table = seated(edited(('most = "@Stress limit", overflows = true', "most = 4")), channel=1)
    table.play("cast", spell="gold", dice=[6])
    assert "Stress stops at its most, with 2 left over" in story_text(answer(table, "accept"))


def test_a_file_can_leave_out_twists_but_not_what_casting_needs():
    table = seated(
        re.sub(r'"Twists of Fate" = \{.*|, "Twists of Fate" = 1', "", game_file("hoist")), channel=1
    )
    with refused(table, "not-found", "no Twists of Fate"):
        table.play("adjust", counter="twists")
    with refused(table, "no-twist"):
        table.play("cast", spell="brass", twist=True)
    with pytest.raises(Refusal, match="Gold cost"):
        Table(game_file=edited(('"Gold cost" = 6', "")))


@pytest.mark.parametrize(
    "name",
    [
        "Extra cost when risky",
        "Scar limit",
        "Light load",
        "Segments for a foe",
        "Attribute of Sway",
    ],
)
def test_a_number_that_the_rules_read_cannot_be_renamed(name):
    with pytest.raises(Refusal, match=f"need a number called {name}"):
        Table(game_file=edited((name, "Something else")))


def test_an_action_can_be_removed_with_its_number():
    table = seated(re.sub(r"(?m)^.*Wreck\b.*\n", "", game_file("hoist")), channel=1)
    assert numbers(table, "wreck", "channel") == (None, 1)


def test_a_foe_cannot_have_more_segments_than_a_clock(aboard):
    with refused(table := aboard(), "invalid", "from 2 to 24"):
        table.play("fill-in", seat="GM", segments_for_a_foe=25)


def test_the_file_says_which_profession_casts_what():
    text = edited(('Wavebinders" = 3', 'Wavebinders" = 1'), ('Envoys" = 1', 'Envoys" = 3'))
    table = seated(text, channel=1)
    with refused(table, "cannot-cast", "Only an Envoy, a Navigator or a Surgeon can cast Silver"):
        table.play("cast", spell="silver")
    table.play("correct", profession="envoy")
    assert outcomes(table.play("cast", spell="gold", dice=[6])) == ["success"]


@pytest.mark.parametrize("number", [0, -999_999, 999_999])
@pytest.mark.parametrize("payment", ["resist", "pass-living"])
def test_no_number_stops_a_cast(number, payment):
    # The numbers that are left alone have a range, which `check` keeps them in.
    free = r'(?m)^("(?!Attribute|Highest|Segments|\w+ load)[^"]+") = (\d+|"\?")$'
    text = re.sub(free, rf"\1 = {number}", game_file("hoist"))
    table = seated(text, channel=1, harm=1, load="light")
    table.play("add-foe", name="Frigate")
    table.play("cast", spell="brass" if number > 0 else "silver", patient="Isa", dice=[4])
    answer(table, "overload", "stress", payment)
    for _ in range(10):
        if asked := table.view()["questions"]:
            answer(table, asked[0]["choices"][-1], text="Grey hair")
    assert question_kinds(table) == []
    assert numbers(table, "stress")[0] >= 0

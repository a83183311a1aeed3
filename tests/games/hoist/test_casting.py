import pytest

from tests.support.tables import (
    answer,
    dice_wanted,
    numbers,
    outcomes,
    question,
    question_kinds,
    refused,
    sheet,
    story_text,
)

COSTS = {
    "wavebinder": {
        "brass": (2, 0),
        "silver": (4, 0),
        "gold": (6, 0),
        "gate": (12, 1),
        "resurrection": (12, 1),
    },
    "navigator": {"silver": (4, 0), "gate": (6, 0), "gate-unaided": (12, 1), "teleport": (12, 1)},
    "surgeon": {"silver": (4, 0), "resurrection": (10, 1), "gate": (12, 1)},
    "corsair": {"brass": (2, 0), "special": (12, 1), "resurrection": (12, 1)},
}


@pytest.mark.parametrize(
    ("profession", "spell"), [(who, spell) for who in COSTS for spell in COSTS[who]]
)
def test_each_spell_costs_its_price(aboard, profession, spell):
    table = aboard(profession)
    table.play("cast", spell=spell, dice=[6])
    answer(table, "accept")
    assert numbers(table, "stress", "harm") == COSTS[profession][spell]


@pytest.mark.parametrize(
    ("profession", "spell", "special"),
    [
        ("corsair", "silver", "anyone"),
        ("surgeon", "gold", "anyone"),
        ("navigator", "gold", "anyone"),
        ("wavebinder", "gate", "by-profession"),
        ("navigator", "teleport", "by-profession"),
        ("corsair", "resurrection", "by-profession"),
    ],
)
def test_a_profession_limits_the_spells(aboard, profession, spell, special):
    table = aboard(profession, {"special-spells": special})
    with refused(table, "cannot-cast"):
        table.play("cast", seat="Ana", spell=spell)


def test_casting_needs_a_dot_unless_the_gm_overrides(aboard):
    table = aboard(channel=0)
    with refused(table, "cannot-cast", "Channel"):
        table.play("cast", seat="Ana", spell="brass")
    with refused(table, "forbidden"):
        table.play("cast", seat="Ana", spell="brass", override=True)
    entry = table.play(
        "cast", seat="GM", character="Isa", spell="brass", override=True, dice=[6, 6]
    )
    assert outcomes(entry) == ["success"]
    assert "overrides" in str(entry["story"])


@pytest.mark.parametrize(
    ("dice", "outcome", "next_question"),
    [
        ([3, 1], "failure", "complication"),
        ([4, 5], "partial", "complication"),
        ([6, 5], "success", "payment"),
        ([6, 6], "critical", "payment"),
    ],
)
def test_anything_under_six_brings_a_complication(aboard, dice, outcome, next_question):
    table = aboard(channel=2)
    assert outcomes(table.play("cast", spell="brass", dice=dice)) == [outcome]
    assert question_kinds(table) == [next_question]


def test_the_gm_complicates_and_the_caster_pays_for_a_failure(aboard):
    table = aboard()
    table.play("cast", seat="Ana", spell="silver", dice=[1])
    complication = question(table, "complication")
    assert complication["for"] == ["GM"]
    assert complication["choices"] == [
        "backlash",
        "interference",
        "overload",
        "unstable",
        "other",
        "none",
    ]
    answer(table, "backlash")
    payment = question(table, "payment")
    assert payment["for"] == ["Ana"]
    assert set(payment["choices"]) == {"accept", "resist", "pass-living", "pass-object"}
    answer(table, "accept")
    assert sheet(table)["stress"] == 4


@pytest.mark.parametrize("spell", ["wish", "time-travel"])
def test_a_wish_loses_the_caster_once_confirmed(aboard, spell):
    table = aboard()
    table.play("cast", spell=spell)
    answer(table, "cancel")
    table.play("cast", spell=spell)
    answer(table, "confirm")
    with refused(table, "lost"):
        table.play("roll", character="Isa", action="sway")
    assert sheet(table)["name"] == "Isa"


@pytest.mark.parametrize(("harm", "stress"), [(3, 2), (4, 4)])
def test_the_patients_harm_sets_the_binding(aboard, harm, stress):
    table = aboard("surgeon")
    table.play("create-character", name="Teague", harm=harm)
    table.play("cast", character="Isa", patient="Teague", dice=[6])
    answer(table, "accept", "2")
    assert (sheet(table, "Isa")["stress"], sheet(table, "Teague")["harm"]) == (stress, harm - 2)


def test_a_twist_of_fate_is_spent(aboard):
    table = aboard(twists=1)
    entry = table.play("cast", spell="brass", twist=True, dice=[6])
    assert "great effect" in str(entry["story"])
    answer(table, "accept")
    with refused(table, "no-twist"):
        table.play("cast", spell="brass", twist=True)


def test_only_the_gm_adjusts_a_cost(aboard):
    table = aboard()
    with refused(table, "forbidden"):
        table.play("cast", seat="Ana", spell="gold", adjust_cost=-5)
    table.play("cast", seat="GM", character="Isa", spell="gold", adjust_cost=1, dice=[6])
    answer(table, "accept")
    assert sheet(table)["stress"] == 7


def test_other_actions_need_no_dot_and_two_sixes_are_then_no_critical(aboard):
    table = aboard()
    assert outcomes(table.play("roll", action="sway", dice=[6, 6])) == ["success"]
    assert outcomes(table.play("roll", action="sway", dice=[6, 2])) == ["failure"]
    assert sheet(table)["stress"] == 0


def test_the_gm_calls_for_a_roll_and_the_player_makes_it(aboard):
    table = aboard(sway=3)
    table.play("roll", seat="GM", character="Isa", action="sway", position="desperate", call=True)
    assert question(table, "call")["for"] == ["Ana"]
    table.play("answer", seat="Ana", choice="roll", dice=[])
    assert dice_wanted(table) == (3, 6)
    entry = table.play("answer", seat="Ana", dice=[1, 2, 6])
    assert outcomes(entry) == ["success"]
    assert "desperate" in str(entry["story"]).lower()


@pytest.mark.parametrize(("complication", "harm"), [("unstable", 0), ("backlash", 2)])
def test_a_failed_spell_goes_off_with_an_unstable_effect(aboard, complication, harm):
    table = aboard(harm=2)
    table.play("cast", patient="Isa", dice=[1])
    answer(table, complication, "accept", *["2"] * (complication == "unstable"))
    assert (numbers(table, "harm"), question_kinds(table)) == ((harm,), [])


def test_a_spell_that_worked_and_is_unstable_heals_once(aboard):
    table = aboard(harm=2)
    table.play("cast", patient="Isa", dice=[4])
    answer(table, "unstable", "accept", "1")
    assert (numbers(table, "harm"), question_kinds(table)) == ((1,), [])


def test_a_plain_channel_roll_says_that_magic_is_cast(aboard):
    table = aboard()
    assert "Magic is cast" in table.preview("roll", action="channel")["warnings"][0]
    assert "Magic is cast" in story_text(table.play("roll", action="channel", dice=[6]))
    assert table.preview("roll", action="sway")["warnings"] == []


@pytest.mark.parametrize(
    ("profession", "spell", "rivals", "deadly"),
    [
        ("wavebinder", "silver", False, False),
        ("wavebinder", "gold", True, False),
        ("navigator", "gate", True, False),
        ("wavebinder", "gate", False, True),
        ("navigator", "gate-unaided", False, True),
        ("surgeon", "resurrection", False, True),
        ("corsair", "special", False, True),
    ],
)
def test_gold_draws_rivals_and_a_special_may_kill(aboard, profession, spell, rivals, deadly):
    table = aboard(profession)
    foreseen = " ".join(table.preview("cast", spell=spell)["warnings"])
    for words in (foreseen, story_text(table.play("cast", spell=spell, dice=[6]))):
        assert ("rivals" in words, "may kill" in words) == (rivals, deadly)


@pytest.mark.parametrize("named", [None, "limited", "standard"])
def test_a_twist_makes_the_effect_great_where_none_was_named(aboard, named):
    table = aboard(twists=1)
    table.play("cast", seat="GM", spell="brass", effect=named, call=True)
    words = story_text(table.play("answer", seat="Ana", choice="roll", twist=True, dice=[6]))
    assert f"{named or 'great'} effect" in words
    assert "the GM's to change" in words


def test_a_twist_that_would_lift_nothing_is_warned_of(aboard):
    table = aboard(twists=1)
    assert not table.preview("cast", spell="brass", twist=True)["warnings"]
    (warning,) = table.preview("cast", spell="brass", twist=True, effect="limited")["warnings"]
    assert "does not lift it" in warning


def test_only_the_gm_stands_in_for_a_wish(aboard):
    table = aboard()
    table.join("Ben")
    table.play("cast", spell="wish")
    with refused(table, "forbidden", "Only Ana or the GM"):
        table.play("answer", seat="Ben", choice="confirm", stand_in=True)
    table.play("answer", seat="GM", choice="confirm")
    assert numbers(table, "lost") == (True,)


def test_a_scar_is_as_long_as_its_box(aboard):
    table = aboard()
    table.play("cast", spell="teleport", dice=[6])
    answer(table, "accept", "scar", text="x" * 2_000)
    assert numbers(table, "scars") == (["x" * 2_000],)

from fractions import Fraction
from itertools import product

import pytest

from aethertable import Table
from tests.support.tables import (
    all_received,
    crew,
    fields,
    parts,
    question,
    question_kinds,
    refused,
    story_text,
)

BANDS = "6-: Miss; 7-9: Weak hit; 10+: Strong hit"


@pytest.fixture
def table(table):
    table.play("add-counter", on="Vex", name="Cool", value=1)
    table.play("save-roll", on="Vex", name="Act", expression="2d6+@Cool", bands=BANDS)
    return table


def result(entry):
    (outcome,) = parts(entry, "outcome")
    return outcome["text"], outcome["total"]


@pytest.mark.parametrize(
    ("faces", "modifier", "expected"),
    [
        ([2, 3], 0, ("Miss", 6)),
        ([3, 3], 0, ("Weak hit", 7)),
        ([4, 4], 1, ("Strong hit", 10)),
        ([3, 3], -1, ("Miss", 6)),
    ],
)
def test_its_outcome_is_its_band(table, faces, modifier, expected):
    entry = table.play("roll-saved", seat="Ana", name="act", dice=faces, modifier=modifier)
    assert result(entry) == expected


@pytest.mark.parametrize("modifier", [0, -2, 9])
def test_each_band_has_the_odds_that_counting_faces_gives(table, modifier):
    totals = [a + b + 1 + modifier for a, b in product(range(1, 7), repeat=2)]
    counts = [
        sum(low <= each <= high for each in totals) for low, high in ((-9, 6), (7, 9), (10, 99))
    ]
    odds = table.preview("roll-saved", on="Vex", name="Act", modifier=modifier)["odds"]["Outcome"]
    assert [odds[each] for each in ("Miss", "Weak hit", "Strong hit")] == [
        Fraction(n, 36) for n in counts
    ]


def test_it_can_be_rolled_twice_for_the_better(table):
    entry = table.play("roll-saved", on="Vex", name="Act", twice="better", dice=[1, 1, 6, 5])
    assert result(entry) == ("Strong hit", 12)


def test_it_follows_its_number_through_a_rename_even_while_it_waits(table):
    table.play("roll-saved", seat="Ana", name="Act", dice=[])
    table.play("edit-field", on="Vex", field="Cool", name="Cold Blood", value=3)
    table.play("add-counter", on="Vex", name="Cool", value=-9)
    assert fields(table)["Act"] == "2d6+@{Cold Blood}"
    assert "Cold Blood" in question(table, "dice")["prompt"]
    assert result(table.play("answer", dice=[3, 4])) == ("Strong hit", 10)
    with refused(table, "in-use", "The roll Act uses Cold Blood"):
        table.play("remove-field", on="Vex", field="Cold Blood")


@pytest.mark.parametrize(
    ("expression", "bands", "code", "saying"),
    [
        ("2d6", "7-: Miss; 7+: Hit", "invalid", "overlap"),
        ("2d6", "6-: Miss; 8+: Hit", "invalid", "No band covers 7"),
        ("2d6+@Cool", "2-6: Miss; 7-12: Hit", "invalid", "No band covers 13"),
        ("2d6+@Col", "", "not-found", "did you mean Cool"),
        ("2d6, 1d4", BANDS, "invalid", "single roll"),
        ("900d900", "1-900000: So", "invalid", "too large"),
        ("2d6+", "", "bad-expression", "should come here"),
    ],
)
def test_what_could_not_be_rolled_is_refused_when_it_is_saved(
    table, expression, bands, code, saying
):
    with refused(table, code, saying):
        table.play("save-roll", on="Vex", name="Try", expression=expression, bands=bands)


def test_a_gap_that_cannot_be_rolled_is_allowed_and_is_named_if_it_comes_within_reach(table):
    table.play("save-roll", on="Vex", name="Odd", expression="1d2*2+@Cool", bands="3: Low; 5: High")
    table.play("tick", on="Vex", clock="Cool")
    assert (
        "No band covers 4 or 6" in table.preview("roll-saved", on="Vex", name="Odd")["warnings"][0]
    )
    assert result(table.play("roll-saved", on="Vex", name="Odd", dice=[1])) == ("No band", 4)


@pytest.mark.parametrize(
    ("game", "sheet", "name", "value"),
    [
        ("wands", {"sneak": 2, "steal": 2, "flee": 1}, "Trouble", 2),
        ("hoist", {"wreck": 3}, "Wreck", 3),
        ("jacks", {"empathy": 1, "conditions": "Shaken, Shaken"}, "Empathy", -1),
        ("seacat", {"agility": 2, "armour": 1}, "Defence", 10),
        ("seacat", {"cash": 40}, "Cash", 40),
    ],
)
def test_a_built_in_rating_is_a_number_too(game, sheet, name, value):
    table = Table(game)
    table.play("create-character", name="Vex", **sheet)
    table.play("save-roll", name="Try", expression=f"1d6+@{name}")
    assert result(table.play("roll-saved", name="Try", dice=[5]))[1] == 5 + value


def test_the_gm_calls_for_it_and_the_player_adds_a_modifier(table):
    table.play("roll-saved", seat="GM", on="Vex", name="Act", call=True)
    assert question(table, "call")["for"] == ["Ana"]
    entry = table.play("answer", seat="Ana", choice="roll", modifier=2, dice=[4, 3])
    assert result(entry) == ("Strong hit", 10)


def test_with_no_gm_nobody_calls():
    table = crew()
    table.play("save-roll", on="Vex", name="Act", expression="1d6")
    with refused(table, "forbidden", "no GM"):
        table.play("roll-saved", on="Vex", name="Act", call=True)


def test_a_roll_that_uses_a_secret_number_is_made_and_called_for_in_secret(table):
    table.play("add-counter", seat="Ana", on="Vex", name="xyzzy", value=4321, secret=True)
    table.play("save-roll", seat="Ana", name="Dark", expression="1d6+@xyzzy")
    assert table.play("roll-saved", seat="Ana", name="Dark")["secret"]
    assert table.play("free-roll", seat="Ana", expression="1d6+@xyzzy")["secret"]
    table.play("roll-saved", seat="GM", on="Vex", name="Dark", call=True)
    assert question_kinds(table) == ["call"] and table.view("Ben")["questions"] == []
    assert fields(table, "Vex", "Ben")["Dark"] == "1d6+@{?}"
    with refused(table, "not-found", "secret"):
        table.play("roll-saved", seat="Ben", on="Vex", name="Dark", stand_in=True)
    assert not any(secret in all_received(table, "Ben") for secret in ("xyzzy", "4321"))


@pytest.mark.parametrize(("seat", "field"), [("Ana", "Cool"), ("GM", "Cool"), ("GM", "Act")])
@pytest.mark.parametrize("waiting", [{"seat": "Ana", "dice": []}, {"seat": "GM", "call": True}])
def test_a_roll_that_waits_in_the_open_is_withdrawn_when_it_turns_secret(
    table, seat, field, waiting
):
    table.play("roll-saved", on="Vex", name="Act", **waiting)
    table.play("edit-field", seat=seat, on="Vex", field=field, secret=True)
    assert question_kinds(table) == []


def test_a_call_is_withdrawn_with_a_reason_when_its_number_becomes_secret(table):
    table.play("add-counter", on="Vex", name="Grit")
    table.play("save-roll", on="Vex", name="Endure", expression="d6+@Grit")
    table.play("roll-saved", seat="GM", on="Vex", name="Endure", call=True)
    entry = table.play("edit-field", seat="Ana", field="Grit", secret=True)
    assert "Withdrawn" in story_text(entry) and table.view()["questions"] == []


def test_a_number_without_its_at_sign_is_refused_with_the_spelling(table):
    table.play("add-counter", on="Vex", name="Grit")
    with refused(table, "bad-expression", "as in @Grit"):
        table.play("save-roll", on="Vex", name="Endure", expression="2d6 + grit")


@pytest.mark.parametrize(
    ("number", "added"),
    [("@HP max", 10), ("@hp Maximum", 10), ("@{HP} max", 10), ("@HP.max", 10), ("@HP min", -2),
     ("@HP max - @HP", 7), ("@HP + max(1, 2)", 5), ("@HP maximal", 3)],
)  # fmt: skip
def test_a_roll_takes_a_counters_most_or_least(table, number, added):
    table.play("add-counter", on="Vex", name="HP", value=3, most=10, least=-2)
    table.play("save-roll", on="Vex", name="Rest", expression=f"d6+{number}")
    table.play("edit-field", on="Vex", field="HP", name="Vigour")
    assert (
        table.play("roll-saved", on="Vex", name="Rest", dice=[1])["story"][-1]["total"] == 1 + added
    )


def test_a_most_is_never_guessed_at(table):
    table.play("add-counter", on="Vex", name="HP", value=3)
    with refused(table, "not-found", "HP has no most"):
        table.play("free-roll", seat="Ana", expression="d6+@HP max")
    table.play("add-counter", on="Vex", name="HP max", value=8)
    assert (
        table.play("free-roll", seat="Ana", expression="d6+@HP max", dice=[1])["story"][-1]["total"]
        == 9
    )

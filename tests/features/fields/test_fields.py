import pytest

from aethertable import Table
from aethertable.engine.model.records import Character
from aethertable.games import GAMES
from aethertable.present.forms.fields import form_fields
from aethertable.present.table import views
from tests.support.random_play.moves import example_table
from tests.support.tables import all_received, crew, fields, refused, sheet, story_text


def test_a_sheet_takes_every_kind_of_field(table):
    table.play("add-counter", seat="Ana", on="Vex", name="Ammo", value=2, most=3)
    table.play("add-clock", seat="Ana", on="vex", name="Debt", segments=4)
    table.play("write-field", seat="Ana", name="Creed", text="Never twice")
    table.play("write-list", seat="Ana", name="Pack", lines="- Rope\n- [x] Torch\n☐ Chalk")
    table.play("save-roll", seat="Ana", name="Shoot", expression="2d6+@ammo")
    assert fields(table, "Vex", "Ben") == {
        "Ammo": 2,
        "Debt": 0,
        "Creed": "Never twice",
        "Pack": ["Rope", "Torch", "Chalk"],
        "Shoot": "2d6+@Ammo",
    }
    assert sheet(table, "Vex")["fields"][3]["details"] == {"ticked": [False, True, False]}
    assert (fields(table, "Bram"), table.view()["clocks"]) == ({}, [])


@pytest.mark.parametrize(("how", "value"), [({"by": 5}, 3), ({"by": -5}, 0), ({"to": 1}, 1)])
def test_a_counter_with_a_most_stays_between_that_and_zero(table, how, value):
    table.play("add-counter", on="Vex", name="Ammo", value=2, most=3)
    table.play("tick", on="Vex", clock="Ammo", **how)
    assert fields(table)["Ammo"] == value


def test_a_missing_field_is_refused_in_plain_words(table):
    with refused(table, "not-found", "^There is no field on the sheet of Vex called"):
        table.play("remove-field", on="Vex", field="Ammo")


def test_a_menu_of_a_sheets_offers_says_what_each_is_for():
    whole = example_table("hoist")
    drawn = views.sheet(whole.game, whole.state, whole.state.all(Character)[0])
    offers = [(beside, offer.label) for beside, offer in drawn.offers()]
    assert {("Harm", "+1"), ("Add a field", "Counter"), ("", "Roll Pilot")} <= set(offers)


def test_a_value_is_never_cut_to_fit(table):
    with refused(table, "invalid", "0 to 3"):
        table.play("add-counter", on="Vex", name="Ammo", value=4, most=3)
    table.play("add-clock", on="Vex", name="Debt")
    table.play("tick", on="Vex", clock="Debt", to=5)
    with refused(table, "invalid", "stands at 5"):
        table.play("edit-field", on="Vex", field="Debt", segments=4)
    table.play("edit-field", on="Vex", field="Debt", segments=8, name="Ruin")
    assert fields(table) == {"Ruin": 5}


def test_the_table_and_each_sheet_have_names_of_their_own(table):
    for on in (None, "Vex", "Bram"):
        table.play("add-counter", on=on, name="Coin")
    table.play("tick", on="Bram", clock="Coin")
    table.play("tick", clock="Coin", by=5)
    assert (fields(table, "Vex"), fields(table, "Bram")) == ({"Coin": 0}, {"Coin": 1})
    assert [each["value"] for each in table.view()["clocks"]] == [5]
    with refused(table, "name-taken"):
        table.play("write-field", on="Vex", name="COIN", text="Gold")


def test_a_counter_cannot_pass_for_a_built_in_number():
    table = crew()
    with refused(table, "name-taken", "Stress is already on the sheet of Vex"):
        table.play("add-counter", on="Vex", name="stress")


def test_writing_again_replaces_the_text_but_not_one_unseen(table):
    seen = table.play("write-field", on="Vex", name="Creed", text="One")["seq"]
    table.play("write-field", on="Vex", name="creed", text="Two")
    assert fields(table) == {"Creed": "Two"}
    with refused(table, "changed", "Two"):
        table.play("write-field", on="Vex", name="Creed", text="Three", seen=seen)


def test_lines_are_added_ticked_and_cleared(table):
    table.play("write-list", on="Vex", name="Pack", lines=["Torch", "Torch"])
    table.play("add-line", on="Vex", field="Pack", line="Rope")
    for line, clear in (("torch", False), ("Torch", False), ("Torch", True)):
        table.play("tick-line", on="Vex", field="Pack", line=line, clear=clear)
    assert sheet(table)["fields"][0]["details"]["ticked"] == [False, True, False]
    with refused(table, "no-change", "Rope is not ticked"):
        table.play("tick-line", on="Vex", field="Pack", line="Rope", clear=True)


def test_fields_are_renamed_moved_and_removed_with_undo(table):
    for name in "ABC":
        table.play("add-counter", on="Vex", name=name)
    table.play("edit-field", on="Vex", field="C", name="Z", position=1, value=7)
    table.play("remove-field", on="Vex", field="A")
    assert list(fields(table).items()) == [("Z", 7), ("B", 0)]
    table.play("undo")
    assert list(fields(table)) == ["Z", "A", "B"]
    with refused(table, "invalid", "B is a counter, and has no text"):
        table.play("edit-field", on="Vex", field="B", text="Words")


def test_another_players_sheet_takes_standing_in(table):
    with refused(table, "not-yours"):
        table.play("add-counter", seat="Ben", on="Vex", name="Shame")
    assert (
        table.play("add-counter", seat="Ben", on="Vex", name="Shame", stand_in=True)["for"] == "Ana"
    )


def test_a_secret_field_is_its_authors_and_the_gms(table):
    table.play("write-field", seat="Ana", name="Past", text="xyzzy", secret=True)
    table.play("add-clock", seat="GM", on="Vex", name="plugh", secret=True)
    assert list(fields(table, "Vex", "Ana")) == ["Past"]
    assert list(fields(table, "Vex", "GM")) == ["Past", "plugh"]
    assert "plugh" not in all_received(table, "Ana")
    assert "xyzzy" not in all_received(table, "Ben")


def test_others_get_only_what_a_field_held_while_it_was_open(table):
    table.play("write-field", seat="Ana", name="Past", text="Open")
    table.play("edit-field", seat="Ana", field="Past", text="xyzzy", secret=True)
    assert fields(table, "Vex", "Ben") == {}
    table.play("edit-field", seat="Ana", field="Past", text="Told", secret=False)
    assert fields(table, "Vex", "Ben") == {"Past": "Told"}
    assert "xyzzy" not in all_received(table, "Ben")


def test_fields_are_copied_to_everyone_and_to_those_made_later(table):
    table.play("add-counter", on="Vex", name="Cool", value=2)
    table.play("save-roll", on="Vex", name="Act", expression="1d6+@Cool")
    table.play("write-field", on="Vex", name="Past", secret=True)
    table.play("add-counter", on="Bram", name="cool", value=-1)
    with refused(table, "forbidden"):
        table.play("copy-fields", seat="Ana")
    table.play("copy-fields", on="Vex", with_values=True)
    table.play("create-character", seat="Ben", name="Cy")
    table.play("tick", on="Cy", clock="Cool")
    assert fields(table, "Bram") == {"cool": -1, "Act": "1d6+@cool"}
    rolls = (table.play("roll-saved", on=on, name="Act", dice=[4]) for on in ("Vex", "Bram", "Cy"))
    assert [each["story"][-1]["total"] for each in rolls] == [6, 3, 7]
    table.play("remove-field", on="New characters", field="Act")
    table.play("create-character", name="Di")
    assert fields(table, "Di") == {"Cool": 2}


def test_one_roll_is_copied_with_the_numbers_that_it_uses(table):
    table.play("add-counter", on="Vex", name="Cool")
    table.play("add-counter", on="Vex", name="Coin")
    table.play("save-roll", on="Vex", name="Act", expression="1d6+@Cool")
    table.play("copy-fields", on="Vex", field="Act", only_now=True)
    table.play("save-roll", on="Vex", name="Act", expression="1d8+@Cool")
    table.play("copy-fields", on="Vex", field="Act", only_now=True, replace_rolls=True)
    table.play("create-character", name="Cy")
    assert (fields(table, "Bram"), fields(table, "Cy")) == ({"Cool": 0, "Act": "1d8+@Cool"}, {})


def test_a_sheet_holds_two_hundred_fields_and_a_copy_is_all_or_nothing(table):
    for number in range(200):
        table.play("add-counter", on="Vex", name=f"N{number}")
    with refused(table, "limit", "200 fields"):
        table.play("write-field", on="Vex", name="One more")
    table.play("write-field", on="Bram", name="His own")
    with refused(table, "limit", "200 fields"):
        table.play("copy-fields", on="Vex")


def test_a_sheet_leaves_with_its_fields_even_those_hidden_from_its_player(table):
    table.play("add-clock", seat="GM", on="Vex", name="Doom", secret=True)
    table.play("remove-character", seat="Ana")
    table.play("undo", seat="Ana")
    assert (fields(table, "Vex", "GM"), fields(table, "Vex", "Ana")) == ({"Doom": 0}, {})


def test_a_roll_is_not_copied_where_its_counters_name_is_a_texts(table):
    table.play("add-counter", on="Vex", name="Luck", value=1)
    table.play("save-roll", on="Vex", name="Gamble", expression="d6+@Luck")
    table.play("write-field", on="Bram", name="Luck", text="None")
    assert (
        "Bram does not get Luck and Gamble" in table.preview("copy-fields", on="Vex")["warnings"][0]
    )
    assert "Bram does not get Luck and Gamble" in story_text(table.play("copy-fields", on="Vex"))
    assert fields(table, "Bram") == {"Luck": "None"}


def test_a_cards_counter_is_not_copied_over_a_built_in_number():
    table = Table("hoist")
    table.play("write-card", name="Template")
    for name in ("Stress", "Rum"):
        table.play("add-counter", on="Template", name=name)
    table.play("copy-fields", on="Template")
    table.play("create-character", name="Mara", profession="navigator")
    names = [each["name"] for each in sheet(table, "Mara")["fields"]]
    assert "Rum" in names and [each for each in names if "Stress" in each] == ["Stress"]


def test_a_counters_change_is_told_under_its_own_name(table):
    table.play("add-counter", on="Vex", name="Luck", value=2)
    assert table.play("tick", on="Vex", clock="Luck")["changes"] == ["Luck: 2 → 3"]


@pytest.mark.parametrize(
    ("bounds", "by", "value", "stop"),
    [
        ({"least": -1, "most": 3}, -1, -1, ""),
        ({"least": -1, "most": 3}, -3, -1, "Hard stops at its least, -1, with 2 left over."),
        ({"least": -1, "most": 3}, 7, 3, "Hard stops at its most, 3, with 4 left over."),
        ({"least": -2}, 50, 50, ""),
        ({"least": -2}, -3, -2, "Hard stops at its least, -2, with 1 left over."),
        ({}, -3, -3, ""),
    ],
)
def test_a_counter_stops_at_either_bound_and_says_so(table, bounds, by, value, stop):
    table.play("add-counter", on="Vex", name="Hard", **bounds)
    entry = table.play("tick", on="Vex", clock="Hard", by=by)
    assert (fields(table)["Hard"], story_text(entry)) == (value, f"Vex: Hard moves. {stop}".strip())


def test_a_counters_bounds_must_hold_its_value(table):
    with refused(table, "invalid", "least, 4, is above the most, 3"):
        table.play("add-counter", on="Vex", name="Hard", least=4, most=3)
    table.play("add-counter", on="Vex", name="Hard", value=-1)
    with refused(table, "invalid", "stands at -1; tick it up"):
        table.play("edit-field", on="Vex", field="Hard", most=3)
    table.play("edit-field", on="Vex", field="Hard", least=-1, most=3)
    with refused(table, "invalid", "runs from -1 to 3, and not to -2"):
        table.play("edit-field", on="Vex", field="Hard", value=-2)
    assert sheet(table, "Vex")["fields"][0]["details"] == {"least": -1, "most": 3}


def test_more_of_a_card_keep_a_rating_and_fill_a_store(table):
    table.play("write-card", name="Rat")
    table.play("add-counter", on="Rat", name="Hard", value=-1, least=-1, most=3)
    table.play("add-counter", on="Rat", name="HP", value=1, most=3)
    table.play("copy-card", card="Rat")
    assert fields(table, "Rat 2") == {"Hard": -1, "HP": 3}


@pytest.fixture
def played_in(table):
    table.play("add-counter", on="Vex", name="Harm", value=2, most=6)
    table.play("add-counter", on="Vex", name="Oil", value=4, most=4)
    table.play("add-counter", on="Vex", name="Hard", value=3, least=-1, most=3)
    table.play("add-clock", on="Vex", name="Debt")
    table.play("tick", on="Vex", clock="Debt", to=6)
    table.play("write-list", on="Vex", name="Gear", lines=["[x] Rope"])
    table.play("write-field", on="Vex", name="Look", text="Scarred")
    return table


def form_of(table, move, seat, **settled):
    whole = table._table
    asked = form_fields(whole.state, whole.state.seat(seat), whole.game.form(move), settled)
    return {each.option.name: each.value for each in asked}


def test_a_copy_has_the_layout_and_nothing_of_the_character(played_in):
    blank = {"Harm": 0, "Oil": 4, "Hard": 0, "Debt": 0, "Gear": [], "Look": ""}
    steps = dict(played_in.preview("copy-fields", on="Vex")["steps"])
    assert [steps[f"{name} starts"] for name in blank] == ["0", "4", "0", "0", "Empty", "Empty"]
    played_in.play("copy-fields", on="Vex")
    played_in.play("create-character", name="Cy")
    assert fields(played_in, "Bram") == fields(played_in, "Cy") == blank
    assert fields(played_in, "Vex")["Harm"] == 2


def test_the_gm_sets_the_starting_values_then_or_later(played_in):
    offered = form_of(played_in, "copy-fields", "GM", on="Vex")["start"]
    assert offered == ("Harm = 0", "Oil = 4", "Hard = 0", "Debt = 0")
    played_in.play("copy-fields", on="Vex", start=["hard = -1", "Gear = Lamp; Map", "Look=a=b"])
    played_in.play("edit-field", seat="GM", on="New characters", field="Oil", value=1)
    played_in.play("create-character", name="Cy")
    started = {"Harm": 0, "Hard": -1, "Debt": 0, "Gear": ["Lamp", "Map"], "Look": "a=b"}
    assert fields(played_in, "Bram") == started | {"Oil": 4}
    assert fields(played_in, "Cy") == started | {"Oil": 1}


@pytest.mark.parametrize(
    ("line", "code", "saying"),
    [
        ("Harm = 7", "invalid", "0 to 6"),
        ("Harm = lots", "invalid", "^Harm: .*whole number"),
        ("Harm", "invalid", "name, = and its value"),
        ("Hurt = 1", "not-found", "no field called"),
    ],
)
def test_a_starting_value_that_cannot_be_is_refused(played_in, line, code, saying):
    with refused(played_in, code, saying):
        played_in.play("copy-fields", on="Vex", start=[line])


def test_a_secret_house_field_reaches_a_character_that_a_player_makes(table):
    table.play("add-clock", seat="GM", on="New characters", name="xyzzy", secret=True)
    table.play("create-character", seat="Ben", name="Cy")
    assert fields(table, "Cy", "GM") == {"xyzzy": 0}
    assert "xyzzy" not in all_received(table, "Ben")


@pytest.mark.parametrize("on", ["Inn", "Bram"])
def test_a_player_cannot_hide_a_field_that_is_not_theirs(table, on):
    table.play("write-card", seat="Ana", name="Inn")
    table.play("write-field", seat="Ben", on=on, name="Debts", text="Many")
    hiding = {"seat": "Ana", "on": on, "secret": True, "stand_in": True}
    with refused(table, "forbidden", "cannot hide"):
        table.play("edit-field", field="Debts", **hiding)
    with refused(table, "forbidden", "cannot hide"):
        table.play("write-field", name="Debts", text="Mine", **hiding)
    table.play("edit-field", **hiding | {"seat": "GM", "field": "Debts"})
    assert fields(table, on, "Ana") == {}


@pytest.mark.parametrize("game", [key for key, game in GAMES.items() if game.gm_title])
def test_a_foes_first_button_is_secret_and_every_foe_has_the_secret_part(game):
    table = Table(game, player="GM")
    table.join("Ana")
    buttons = GAMES[game].form("add-foe").buttons
    assert [each.options for each in buttons] == [{"secret": True}, {"secret": False}]
    table.play("add-foe", name="Rat", count=2, secret_text="xyzzy")
    assert [table.card(name, "GM")["secret_text"] for name in ("Rat", "Rat 2")] == ["xyzzy"] * 2
    assert "Rat 2" in all_received(table, "Ana") and "xyzzy" not in all_received(table, "Ana")


def test_a_start_that_is_given_again_changes_what_later_characters_get(played_in):
    played_in.play("copy-fields", on="Vex")
    played_in.play("copy-fields", on="Vex", start=["Oil = 2"])
    played_in.play("create-character", name="Later")
    assert fields(played_in, "Later")["Oil"] == 2


def test_the_moves_for_fields_reach_the_tables_clocks(table):
    for on in (None, "Vex"):
        table.play("add-counter", on=on, name="Coin")
    table.play("add-clock", name="Storm")
    table.play("edit-field", seat="Ana", field="Coin", value=1)
    table.play("edit-field", seat="Ana", on="table", field="Coin", value=2)
    with refused(table, "invalid", "order"):
        table.play("edit-field", seat="Ana", field="Storm", position=1)
    with refused(table, "forbidden", "cannot hide it"):
        table.play("edit-field", seat="Ana", field="Storm", secret=True)
    table.play("remove-field", seat="Ana", field="Storm")
    assert fields(table, "Vex") == {"Coin": 1}
    assert [(each["name"], each["value"]) for each in table.view()["clocks"]] == [("Coin", 2)]


def test_a_table_clock_is_not_guessed_when_a_character_could_be_meant(table):
    table.play("add-counter", name="Rope left")
    table.play("add-counter", on="Vex", name="Rope")
    with refused(table, "ambiguous", "which character"):
        table.play("remove-field", seat="GM", field="Rope")
    table.play("remove-field", seat="GM", field="Rope left")
    assert (table.view()["clocks"], fields(table, "Vex")) == ([], {"Rope": 0})


def test_a_card_called_table_comes_before_the_table(table):
    table.play("write-card", name="Table")
    for on, name in ((None, "Coin"), ("Table", "Coin"), (None, "Days"), ("Vex", "Days")):
        table.play("add-counter", on=on, name=name)
    for name in ("Coin", "Days"):
        table.play("remove-field", seat="Ana", on="table", field=name)
    assert [each["name"] for each in table.view()["clocks"]] == ["Coin"]
    assert (table.card("Table")["fields"], fields(table, "Vex")) == ([], {"Days": 0})


def test_a_missing_table_clock_is_refused_as_missing():
    table = Table("open")
    table.play("add-clock", name="Storm")
    with refused(table, "not-found", "did you mean Storm"):
        table.play("remove-field", field="Strom")
    for name in ("Vex", "Bram"):
        table.play("create-character", name=name)
    with refused(table, "not-found", "no longer here"):
        table.play("remove-field", field="#99.0")

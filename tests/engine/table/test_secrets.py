import re

import pytest

from aethertable import Table
from tests.support.tables import outcomes, question_kinds, refused


@pytest.fixture
def dream():
    table = Table("jacks", player="GM", seed=1)
    table.join("Ana")
    table.join("Ben")
    return table


def known_to(table, seat):
    return str([table.view(seat), table.log(seat)])


def test_what_a_gm_keeps_passes_with_the_role(dream):
    dream.play("hostility", seat="GM", value=3, secret=True)
    made = dream.play("add-clock", seat="GM", name="Mutiny", secret=True)
    dream.play("note", seat="GM", text="My own thought", secret=True)
    dream.play("hand-over", seat="GM", player="Ana")
    dream.play("hostility", seat="Ana", value=17)
    dream.play("tick", seat="Ana", clock="Mutiny")

    assert (dream.view("Ana")["hostility"], dream.view("GM")["hostility"]) == (17, None)
    assert "Mutiny" not in known_to(dream, "GM") and "Hostility" not in known_to(dream, "GM")
    assert "My own thought" in known_to(dream, "GM")
    with refused(dream, "not-found"):
        dream.play("tick", seat="GM", clock="Mutiny")
    with refused(dream, "not-found"):
        dream.play("undo", seat="GM", entry=made["seq"], rewind=True)


def test_a_former_gm_cannot_undo_what_only_a_gm_could_do(dream):
    chaos, chat = dream.play("chaos", seat="GM"), dream.play("chat", seat="GM", text="Hm")
    dream.play("hand-over", seat="GM", player="Ana")
    with refused(dream, "forbidden"):
        dream.play("undo", seat="GM", entry=chaos["seq"])
    assert dream.play("undo", seat="GM", entry=chat["seq"])["undoes"] == [chat["seq"]]
    assert dream.play("undo", seat="Ana", entry=chaos["seq"])["undoes"] == [chaos["seq"]]


def test_a_players_secret_stays_theirs_through_a_turn_as_gm(dream):
    dream.play("add-counter", seat="Ana", name="Stash", secret=True)
    dream.play("hand-over", seat="GM", player="Ana")
    dream.play("tick", seat="Ana", clock="Stash")
    dream.play("hand-over", seat="Ana", player="Ben")
    assert [seat for seat in ("GM", "Ana", "Ben") if "Stash" in known_to(dream, seat)] == [
        "Ana",
        "Ben",
    ]


def test_revealing_an_entry_shows_the_thing_and_not_its_past(dream):
    made = dream.play("add-counter", seat="GM", name="Mutiny", value=2, secret=True)
    dream.play("tick", seat="GM", clock="Mutiny", by=555)
    dream.play("tick", seat="GM", clock="Mutiny", by=-550)
    hostility = dream.play("hostility", seat="GM", value=3, secret=True)
    for entry in (made, hostility):
        dream.play("reveal", seat="GM", entry=entry["seq"])
    view = dream.view("Ana")
    assert view["clocks"] == [{"name": "Mutiny", "value": 7, "segments": 0, "secret": False}]
    assert view["hostility"] == 3
    assert "557" not in known_to(dream, "Ana")


def test_secret_hostility_stays_secret_in_the_next_dream(dream):
    dream.play("hostility", seat="GM", value=3, secret=True)
    dream.play("new-dream", seat="GM")
    assert dream.view("GM")["hostility"] is None
    dream.play("hostility", seat="GM", value=12)
    assert (dream.view("GM")["hostility"], dream.view("Ana")["hostility"]) == (12, None)
    assert "Hostility" not in known_to(dream, "Ana")


@pytest.mark.parametrize(("before", "after", "hidden"), [(True, False, 13), (False, True, 19)])
def test_hiding_or_showing_hostility_gives_away_no_secret_value(dream, before, after, hidden):
    dream.play("hostility", seat="GM", value=13, secret=before)
    dream.play("hostility", seat="GM", value=19, secret=after)
    told = [(entry["story"], entry["changes"]) for entry in dream.log("Ana")]
    assert str(hidden) not in str(told) and str(13 + 19 - hidden) in str(told)


def test_a_revealed_note_is_told_whole_where_it_is_revealed(dream):
    text = "The archivist " + "never " * 40 + "sleeps."
    note = dream.play("note", seat="Ana", text=text, secret=True)
    dream.play("reveal", seat="Ana", entry=note["seq"])
    assert dream.log("Ben")[-1]["story"][-1]["text"] == text


@pytest.mark.parametrize("by_entry", [True, False])
def test_a_secret_clock_is_revealed_beside_a_public_one_of_its_name(dream, by_entry):
    dream.play("add-clock", seat="Ana", name="Alarm", segments=4)
    made = dream.play("add-clock", seat="GM", name="Alarm", segments=8, secret=True)
    if by_entry:
        dream.play("reveal", seat="GM", entry=made["seq"])
    else:
        dream.play("edit-field", seat="GM", field=f"#{made['seq']}", secret=False)
    dream.play("edit-field", seat="GM", field="Alarm 2", name="Inner alarm")
    clocks = [(each["name"], each["segments"]) for each in dream.view("Ben")["clocks"]]
    assert clocks == [("Alarm", 4), ("Inner alarm", 8)]


def test_a_resized_clock_keeps_its_value(dream):
    dream.play("add-clock", name="Alarm", segments=6)
    dream.play("tick", clock="Alarm", by=4)
    with refused(dream, "invalid", "stands at 4"):
        dream.play("edit-field", field="Alarm", segments=3)
    dream.play("edit-field", field="Alarm", segments=8)
    assert [(each["value"], each["segments"]) for each in dream.view()["clocks"]] == [(4, 8)]


@pytest.mark.parametrize("move", ["note", "chat", "revealed"])
def test_undone_words_become_their_authors_secret(dream, move):
    if move == "revealed":
        said = dream.play("note", seat="Ana", text="I am the traitor", secret=True)
        dream.play("reveal", seat="Ana", entry=said["seq"])
    else:
        said = dream.play(move, seat="Ana", text="I am the traitor")
    assert "traitor" in known_to(dream, "Ben")
    dream.play("undo", seat="Ana", entry=said["seq"])
    assert "traitor" not in known_to(dream, "Ben")
    assert "traitor" in known_to(dream, "Ana")


def test_only_someone_who_can_read_undone_words_can_redo_them(table):
    note = table.play("note", seat="Ana", text="I am the traitor")
    undo = table.play("undo", seat="Ana", entry=note["seq"])
    with refused(table, "nothing-to-undo"):
        table.play("redo", seat="Ben")
    with refused(table, "forbidden"):
        table.play("redo", seat="Ben", entry=undo["seq"])
    assert table.play("redo", seat="Ana")["redoes"] == [note["seq"]]


@pytest.mark.parametrize("undone", [False, True])
def test_a_former_gm_can_neither_hide_nor_show_what_the_role_keeps(dream, undone):
    dream.play("add-clock", seat="GM", name="Mutiny", secret=True)
    dream.play("edit-field", seat="GM", field="Mutiny", secret=False)
    if undone:
        dream.play("undo", seat="GM")
    dream.play("hand-over", seat="GM", player="Ben")
    with refused(dream, "forbidden"):
        dream.play("redo" if undone else "undo", seat="GM")


@pytest.mark.parametrize(("by_entry", "code"), [(False, "depends"), (True, "cannot-undo")])
def test_an_undo_never_puts_an_older_secret_on_show(dream, by_entry, code):
    dream.play("add-clock", seat="GM", name="Ben is the traitor", secret=True)
    renamed = dream.play("edit-field", seat="GM", field="traitor", name="Doom")["seq"]
    if by_entry:
        dream.play("reveal", seat="GM", entry=dream.play("tick", seat="GM", clock="Doom")["seq"])
    else:
        dream.play("edit-field", seat="GM", field="Doom", secret=False)
    with refused(dream, code):
        dream.play("undo", seat="GM", entry=renamed)


def test_a_revealed_clock_goes_if_its_making_is_undone_and_comes_back_on_show(dream):
    made = dream.play("add-clock", seat="GM", name="Doom", secret=True)["seq"]
    dream.play("reveal", seat="GM", entry=made)
    dream.play("undo", seat="GM", entry=made)
    assert dream.view("GM")["clocks"] == []
    dream.play("redo", seat="GM")
    assert [clock["name"] for clock in dream.view("Ana")["clocks"]] == ["Doom"]


def test_revealing_an_earlier_dreams_hostility_keeps_this_ones(dream):
    earlier = dream.play("hostility", seat="GM", value=3, secret=True)
    dream.play("new-dream", seat="GM")
    dream.play("hostility", seat="GM", value=17)
    assert "is 3" in str(dream.play("reveal", seat="GM", entry=earlier["seq"])["story"])
    assert dream.view("Ana")["hostility"] is None


def test_a_former_gm_neither_undoes_nor_reveals_what_she_did_as_gm(dream):
    dream.play("write-card", seat="GM", name="Wolf", kind="foe")
    dream.play("add-clock", seat="GM", on="Wolf", name="Fury")
    tick = dream.play("tick", seat="GM", on="Wolf", clock="Fury")
    note = dream.play("note", seat="GM", text="Ben did it", secret=True)
    dream.play("hand-over", seat="GM", player="Ana")
    for move, entry in (("undo", tick), ("reveal", note)):
        with refused(dream, "forbidden"):
            dream.play(move, seat="GM", entry=entry["seq"])
        dream.play(move, seat="Ana", entry=entry["seq"])


def test_a_whisper_is_not_its_hearers_to_reveal(dream):
    whisper = dream.play("whisper", seat="Ana", to="Ben", text="Run")
    with refused(dream, "forbidden"):
        dream.play("reveal", seat="Ben", entry=whisper["seq"])


def test_a_reveal_names_all_that_it_would_show(dream):
    made = dream.play("add-foe", seat="GM", name="Cultist", count=2, secret=True)["seq"]
    preview = dream.preview("reveal", seat="GM", entry=made)
    assert preview["headline"] == "Everyone will see Cultist and Cultist 2"


def test_a_prompt_for_dice_states_no_number_that_is_hidden_from_its_roller():
    table = Table("seacat", player="GM")
    table.join("Ana")
    table.play("create-character", seat="Ana", name="Ilo")
    table.play("edit-field", seat="GM", on="Ilo", field="Armour", value=417, secret=True)
    table.play("free-roll", seat="Ana", expression="d6+@Defence", dice=[])
    assert not re.search(r"4[12]\d", str(table.view("Ana")["questions"]))


@pytest.mark.parametrize(
    ("faces", "outcome", "waiting"),
    [([2, 7], "miss", []), ([2, 3], "miss", []), ([19, 7], "hit", ["dice"]), ([19, 3], "hit", [])],
)
def test_real_dice_cannot_probe_a_secret_defence(faces, outcome, waiting):
    table = Table("seacat", player="GM")
    table.join("Ana")
    table.play("create-character", seat="Ana", name="Ilo")
    table.play("add-foe", seat="GM", name="Wolf", defence=14)
    attack = {"seat": "Ana", "at": "Wolf", "damage": "1d6"}
    with refused(table, "bad-dice", "d20"):
        table.play("attack", dice=[21, 3], **attack)
    entry = table.play("attack", dice=faces, **attack)
    assert question_kinds(table) == waiting
    if waiting:
        entry = table.play("answer", seat="Ana", dice=[3])
    assert outcomes(entry)[0] == outcome

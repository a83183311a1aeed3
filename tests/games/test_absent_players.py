"""No rule and no guide waits for a player who is away, or who has been removed."""

import pytest

from aethertable import Table
from tests.support.tables import answer, crew, question, question_kinds, refused, story_text


@pytest.fixture(params=["away", "removed"])
def leave(request):
    """Takes Ben from a table, in one way or the other."""

    def left(table):
        if request.param == "away":
            table.play("seat", seat="Ben", away=True)
        else:
            table.play("remove-seat", seat=table.view()["seats"][0]["name"], player="Ben")

    return left


def guide(table, seat):
    return {step["key"]: step for step in table.view(seat)["guide"]}


def holders(table):
    return [each["holder"] for each in table.view()["factors"].values()]


def test_the_guide_shares_the_factors_out_as_people_arrive():
    table = Table("wands", player="Ana", seed=1)
    table.play("roll-factors")
    table.play("bring-factor", factor="twist")
    for player, hands in (("Ben", [2, 2]), ("Cy", [1, 1, 2]), ("Di", [1, 1, 1, 1])):
        assert "share-factors" not in guide(table, "Ana")
        table.join(player)
        assert player in guide(table, "Ana")["share-factors"]["text"]
        assert f"{player} holds the " in story_text(table.play("share-factors", seat="Ana"))
        assert sorted(map(holders(table).count, set(holders(table)))) == hands
    assert holders(table)[3] == "Ana"
    table.join("Eve")
    with refused(table, "no-change"):
        table.play("share-factors")


def test_a_factor_is_never_taken_unannounced():
    table = crew()
    table.play("roll-factors")
    entry = table.play("bring-factor", seat="Ben", factor="client")
    assert story_text(entry).startswith("Ben takes up the Client from Ana.")
    assert "share-factors" not in guide(table, "Ana")


def test_the_factors_of_one_who_has_left_go_to_the_others(leave):
    table = crew("Cy")
    table.play("roll-factors")
    table.play("scene", name="The gate")
    leave(table)
    assert "Ben" not in str(guide(table, "Ana"))
    table.play("share-factors")
    assert sorted(holders(table)) == ["Ana", "Ana", "Cy", "Cy"]


def test_a_removed_player_holds_nothing_and_owes_nothing():
    table = crew(mode="campaign")
    table.play("roll-factors")
    table.play("end-heist", outcome="success")
    table.play("remove-seat", seat="Ana", player="Ben")
    assert (holders(table), question_kinds(table)) == (["Ana", None, "Ana", None], ["fate"])
    assert "Bram" not in str((table.recap()["owed"], table.preview("start-heist")))


def test_downtime_does_not_wait(leave):
    table = crew(mode="campaign")
    table.play("end-heist", outcome="success")
    table.play("lay-low", character="Vex")
    leave(table)
    assert "Bram" not in str(guide(table, "Ana"))


def test_a_consequence_is_chosen_by_those_who_are_here(leave):
    table = crew("Cy")
    table.play("roll", seat="Ana", action="flee", dice=[1])
    leave(table)
    assert question(table, "consequence")["for"] == ["Cy"]


def test_a_round_and_the_chaos_scale_pass_over_a_jack(leave):
    table = Table("jacks", player="GM")
    for player, name in (("Ben", "Juno"), ("Ana", "Wren")):
        table.join(player)
        table.play("create-character", seat=player, name=name)
    table.play("next-round")
    leave(table)
    assert guide(table, "GM")["round"]["text"] == "Yet to act: Wren."
    table.play("chaos", by=10)
    assert [each["character"] for each in table.view()["questions"]] == ["Wren"]


@pytest.mark.parametrize("early", [True, False])
def test_a_quirk_is_asked_only_of_those_who_are_here(leave, early):
    table = Table("seacat", player="Cat")
    table.join("Ben")
    table.play("create-character", seat="Cat", name="Ilo", veda="Cooking", spells=["Undertow"])
    table.play("hack", spell="Undertow", dice=[1, 1])
    answer(table, "pass", "roll", dice=[20])
    if early:
        leave(table)
    answer(table, "name", text="Gravy")
    if not early:
        assert "suggestion" in question_kinds(table)
        leave(table)
    assert question_kinds(table) == ["quirk"]

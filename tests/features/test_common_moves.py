import pytest

from tests.support.tables import crew, refused


@pytest.fixture
def table():
    """No GM: Ana plays Vex, Ben plays Bram, and Cy watches."""
    return crew("Cy")


def test_a_clock_fills_and_a_counter_has_no_top(table):
    table.play("add-clock", name="Alarm", segments=4)
    table.play("add-counter", name="Coin")
    table.play("tick", clock="alarm", by=9)
    table.play("tick", clock="coin", by=9)
    assert [clock["value"] for clock in table.view()["clocks"]] == [4, 9]


@pytest.mark.parametrize("move", ["pause", "x-card"])
def test_who_paused_is_not_stored(table, move):
    entry = table.play(move, seat="Cy")
    assert "Cy" not in str(entry)
    assert table.view()["paused"] == move
    with refused(table, "paused"):
        table.play("roll", seat="Ana", action="sneak")
    table.play("chat", seat="Ben", text="Take your time")
    table.play("resume", seat="Ben")
    assert table.view()["paused"] is None


@pytest.mark.parametrize(
    ("move", "options"),
    [("note", {"text": "The traitor"}), ("free-roll", {"expression": "1d6 traitor"})],
)
def test_a_secret_is_for_its_author_and_the_gm_until_revealed(with_gm, move, options):
    def knowing():
        return [seat for seat in ("GM", "Ana", "Ben") if "traitor" in str(with_gm.log(seat))]

    secret = with_gm.play(move, seat="Ana", secret=True, **options)["seq"]
    assert knowing() == ["GM", "Ana"]
    with refused(with_gm, "not-found"):
        with_gm.play("reveal", seat="Ben", entry=secret)
    with_gm.play("reveal", seat="Ana", entry=secret)
    assert knowing() == ["GM", "Ana", "Ben"]


def test_a_secret_clock_leaves_no_trace_until_revealed(with_gm):
    with_gm.play("add-clock", seat="GM", name="Mutiny", secret=True)
    with_gm.play("tick", seat="GM", clock="Mutiny")
    with_gm.play("undo", seat="GM")
    assert "Mutiny" not in str([with_gm.view("Ana"), with_gm.log("Ana")])
    with refused(with_gm, "not-found", "^(?!.*Mutiny)"):
        with_gm.play("tick", seat="Ana", clock="Mutin")
    with_gm.play("edit-field", seat="GM", field="Mutiny", secret=False)
    assert [clock["name"] for clock in with_gm.view("Ana")["clocks"]] == ["Mutiny"]


def test_free_dice_at_the_table_take_real_faces(table):
    table.play("free-roll", seat="Cy", expression="3d10!", dice=[10, 10, 3])
    entry = table.play("answer", seat="Cy", dice=[4, 5])
    assert entry["story"][-1]["total"] == 32


@pytest.mark.parametrize(
    ("move", "option", "more"), [("crew", "hideout", {}), ("factor", "text", {"factor": "loot"})]
)
def test_the_second_of_two_edits_at_once_is_shown_the_first(table, move, option, more):
    seen = table.view()["seq"]
    table.play(move, seat="Ana", seen=seen, **{option: "A stopped clock tower"}, **more)
    table.play("crew", seat="Cy", seen=seen, rival="The Magpies")
    with refused(table, "changed", "A stopped clock tower"):
        table.play(move, seat="Ben", seen=seen, **{option: "A barge"}, **more)
    table.play(move, seat="Ben", seen=seen + 1, **{option: "A barge"}, **more)
    assert "A barge" in str(table.view())

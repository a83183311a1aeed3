from tests.support.playing import asked, refused, sheet


def test_undo_passes_over_notes_and_takes_the_answers_too(table):
    roll = table.play("roll", seat="Ana", action="flee", dice=[1])
    reply = table.play("answer", seat="Ben", choice="stress")
    table.play("note", seat="Cy", text="Oops")
    assert table.play("undo", seat="Cy")["undoes"] == [roll["seq"], reply["seq"]]
    assert sheet(table, "Vex")["stress"] == 0


def test_undoing_an_answer_reopens_its_question(table):
    table.play("roll", seat="Ana", action="flee", dice=[1])
    reply = table.play("answer", seat="Ben", choice="stress")
    table.play("undo", entry=reply["seq"])
    assert asked(table) == ["consequence"]


def test_a_move_that_others_depend_on_needs_a_rewind(table):
    helped = table.play("help", seat="Ben", to="Vex")
    roll = table.play("roll", seat="Ana", action="flee", dice=[6, 6])
    with refused(table, "depends", f"Move {roll['seq']}"):
        table.play("undo", entry=helped["seq"])
    assert table.play("undo", entry=helped["seq"], rewind=True)["undoes"] == [
        helped["seq"],
        roll["seq"],
    ]


def test_the_log_keeps_what_was_undone(table):
    marked = table.play("mark-stress", seat="Ana")["seq"]
    table.play("undo")
    assert table.log()[marked - 1]["undone"]
    with refused(table, "already-undone"):
        table.play("undo", entry=marked)


def test_a_join_cannot_be_undone(table):
    with refused(table, "cannot-undo"):
        table.play("undo", entry=3)


def test_undo_reaches_two_hundred_moves(table):
    marked = table.play("mark-stress", seat="Ana")["seq"]
    for _ in range(200):
        table.play("chat", seat="Cy", text="Hm")
    with refused(table, "too-old", "correct the sheet"):
        table.play("undo", entry=marked)


def test_with_a_gm_only_the_author_or_the_gm_undoes(with_gm):
    for seat in ("Ana", "GM"):
        roll = with_gm.play("roll", seat="Ana", action="sway")
        with refused(with_gm, "forbidden"):
            with_gm.play("undo", seat="Ben")
        assert with_gm.play("undo", seat=seat)["undoes"] == [roll["seq"]]


def test_changing_a_setting_leaves_history_alone(table):
    table.play("correct", character="Vex", stress=4)
    table.play("mark-stress", seat="Ana")
    log = table.log()
    table.play("settings", mode="campaign")
    assert table.log()[:-1] == log
    assert (sheet(table, "Vex")["stress"], sheet(table, "Vex")["heat"]) == (0, 0)


def test_undoing_real_dice_takes_back_the_move_that_asked_for_them(table):
    table.play("roll", seat="Ana", action="sneak", dice=[])
    table.play("answer", dice=[1])
    rolled = table.play("answer", dice=[2])
    assert "Vex rolls Sneak" in table.play("undo", entry=rolled["seq"])["story"][0]["text"]
    assert asked(table) == []


def test_a_rewind_is_offered_only_to_a_seat_that_may_make_it(with_gm):
    made = with_gm.view()["seq"]
    with_gm.play("roll", seat="GM", character="Isa", action="sway", call=True)
    with refused(with_gm, "forbidden", "only the GM"):
        with_gm.play("undo", seat="Ana", entry=made)

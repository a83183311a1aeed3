"""A number that is a blank never counts as 0, unless the file tests for it."""

import pytest

from aethertable import Refusal, check

SHEET = '[numbers.Book]\nCost = "?"\n[character.N]\nOil = { kind = "counter", least = 0 }\n'
WAITING = "until the GM fills in Cost from the book"


@pytest.mark.parametrize(
    "rule",
    [
        'dice.Roll = "2d6 + @Cost"',
        'dice.Roll = "2d6"\noutcomes = [{ when = "@Roll > @Cost", text = "Hit" }]',
        'when = "@Oil + 9 >= @Cost"',
        'refuse = [{ when = "@Oil > @Cost", text = "Too heavy." }]',
    ],
)
def test_a_move_that_is_judged_by_a_blank_waits_for_it(played, rule):
    table = played(f'{SHEET}[moves.Go]\n{rule}\n[moves.Lead]\nthen = [{{ roll = "Go" }}]')
    for attempt in (table, table.preview):
        with pytest.raises(Refusal, match=WAITING):
            attempt("go")
    table("lead")
    assert WAITING in table.story()[-1]
    table("fill-in", "Gil", cost=3)
    assert table("go")["move"] == "go"


def test_a_move_that_tests_for_the_blank_does_not_wait(played):
    table = played(f'{SHEET}[moves.Go]\ndice.Roll = "1d6 + if(known(@Cost), @Cost, 2)"')
    assert table("go", dice=[4])["story"][-1]["total"] == 6


def test_a_choice_and_a_trigger_wait_and_a_text_shows_the_blank(played):
    table = played(
        f'{SHEET}[moves.Go]\nstory = "It costs {{@Cost}}"\n'
        'then = [{ add = -1, to = "Oil" }, { ask = "Q" }]\n'
        '[questions.Q]\nchoices = [{ text = "Pay", when = "@Oil >= @Cost" }, { text = "Run" }]\n'
        '[triggers.Dry]\nbelow = "Oil"\nwhen = "@Cost < 2"\nthen = [{ say = "Dark." }]'
    )
    table("go")
    assert table.story()[0] == "It costs ?"
    assert "Dark." not in table.story()
    assert table.questions()[0]["choices"] == ["run"]


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        ('Guard = { kind = "formula", is = "10 + @Cost" }', "cannot wait for the blank Cost"),
        ('[questions.Q]\npick = "1 + @Cost"\nchoices = ["A", "B"]', "cannot wait"),
        ('[creation]\nrules = [{ when = "@Oil <= @Cost", needs = "less" }]', "cannot wait"),
        ('[moves.Go]\ndice.Cost = "1d6"', "Cost is also a blank"),
        ('[cards.Foe.N]\nCost = { kind = "counter" }', "Cost is also a blank"),
    ],
)
def test_a_rule_that_would_misread_a_blank_is_a_mistake(played, rule, fault):
    with pytest.raises(Refusal, match=fault):
        played(SHEET + rule)


@pytest.mark.parametrize(
    "use",
    [
        '[character.Kit]\nCoin = { kind = "counter", when = "@Toll < 3" }',
        '[[guide]]\nwhen = "@Toll < 3"\ntext = "Cross."',
        '[[guide]]\ntext = "Two of you pay {2 * @Toll}."',
        '[moves.Cross]\nstory = "The pair pay {@Toll + @Toll}"',
    ],
)
def test_nothing_that_is_shown_takes_a_blank_for_0(use):
    file = f'format = 1\ntitle = "Bridge"\n[numbers.Fees]\nToll = "?"\n{use}\n'
    (mistake,) = check(game_file=file)
    assert "cannot wait for the blank Toll" in mistake.message
    assert check(game_file=file.replace('"?"', "2")) == []

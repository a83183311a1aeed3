"""The order of a move's steps, and whom its questions ask."""

import pytest

from aethertable import Refusal
from aethertable.engine.model.records import Character
from aethertable.present.table.views import game_sheet
from tests.support.samples.game_files import game_file

BEG = """
[character.S]
Coin = { kind = "counter", start = 5 }
Debt = { kind = "counter", start = 7351, secret = true }
[moves.Beg]
options.Ally = { kind = "character" }
options.Plead = { kind = "flag" }
dice.Sum = "if(@Plead, @Debt, 1)"
then = [{ ask = "Give", to = "Ally" }]
[questions.Give]
pick = 2
prompt = "Give {@Sum}?"
choices = [{ text = "No" }, { text = "Yes", then = [{ add = -5, to = "Coin" }] }]
"""


def test_the_gm_answers_for_a_player_who_cannot_see_a_secret_move(played):
    table = played(BEG)
    table("beg", ally="Orlo", secret=True)
    for choice in ("no", "yes"):
        assert ([each["for"] for each in table.questions()], table.questions("Bo")) == (
            [["Gil"]],
            [],
        )
        with pytest.raises(Refusal):
            table("answer", choice=choice)
        table("answer", "Gil", choice=choice)
    assert table.values("Orlo")["Coin"] == 0


def test_with_no_gm_a_secret_move_still_asks_the_other_player(played):
    table = played(BEG, 'gm = ""')
    table("beg", ally="Orlo", secret=True)
    assert [each["for"] for each in table.questions("Bo")] == [["Bo"]]
    assert table.questions("Gil") == []


def test_with_no_gm_a_question_that_would_show_a_secret_field_is_not_asked(played):
    table = played(BEG, 'gm = ""')
    table("beg", ally="Orlo", plead=True)
    assert table.questions() == []
    assert table.story("Ana")[-1] == "An effect is passed over, since it would show a secret."


EDGE = """
[character.S]
Edge = { kind = "counter", spent = true }
Need = { kind = "formula", is = "7 - @Edge" }
[table.T]
Omen = { kind = "counter", secret = true, spent = true }
[moves.Go]
options.Push = { kind = "flag" }
"""


@pytest.mark.parametrize("after", ["", 'after = [{ text = "Again", then = [{ roll = "R" }] }]'])
def test_a_roll_is_judged_by_formulas_as_they_stood_before_its_bonus_was_spent(played, after):
    outcomes = '[{ when = "@R >= @Need", text = "Hit" }, { text = "Miss" }]'
    table = played(f'{EDGE}dice.R = "1d6 + @Edge"\noutcomes = {outcomes}\n{after}')
    table("tick", on="Tam", clock="Edge", to=3)
    table("go", dice=[1])
    assert (table.story()[-1], table.values()) == ("Hit", {"Edge": 0, "Need": 7})
    if after:
        table("answer", choice="again", dice=[1])
        assert table.story()[-1] == "Hit"


@pytest.mark.parametrize(
    "roll",
    [
        '"1d6 + if(@Push, @Edge, 0)"',
        '{ is = "1d6 + @Edge", when = "@Push" }',
        '{ is = "1d6", when = "@Edge and @Push" }',
    ],
)
def test_a_bonus_is_spent_only_by_a_roll_that_uses_it(played, roll):
    table = played(f"{EDGE}dice.R = {roll}")
    table("tick", on="Tam", clock="Edge", to=3)
    for push, left in ((False, 3), (True, 0)):
        table("go", push=push)
        assert table.values()["Edge"] == left


def test_a_secret_bonus_that_is_not_used_stays_secret(played):
    table = played(
        EDGE + 'dice.R = "1d6 + if(@Push, @Omen, 0)"\noutcomes = [{ text = "It was {@Omen}" }]'
    )
    table("tick", "Gil", clock="Omen", to=7351)
    table("go")
    assert "7351" not in str(table.table.log("Ana"))
    assert table.clocks()["Omen"] == 7351


DOOM = """
[character.S]
Guilt = { kind = "counter", secret = true, start = 1 }
[table.T]
Doom = { kind = "counter", secret = true, start = 3 }
[moves.Go]
then = [{ ask = "Q" }]
[questions.Q]
"""


def test_a_secret_does_not_decide_how_many_picks_a_player_gets(played):
    table = played(DOOM + 'pick = "1 + @Doom"\nchoices = [{ text = "A" }, { text = "B" }]')
    table("go", character="Tam")
    table("answer", choice="a")
    assert table.questions() == []


@pytest.mark.parametrize(
    ("when", "secret", "offered"),
    [("@Doom > 0", False, []), ("@Doom = 0", False, [["a"]]), ("@Guilt", True, [["a"]])],
)
def test_a_choice_is_open_by_what_the_questions_readers_may_know(played, when, secret, offered):
    table = played(DOOM + f'choices = [{{ text = "A", when = "{when}" }}]')
    table("go", character="Tam", secret=secret)
    assert [each["choices"] for each in table.questions("Ana")] == offered


def test_an_offer_to_change_a_roll_lapses_if_new_rules_rename_the_roll(played):
    after = '[{ text = "Up", then = [{ add = 1, to = "Roll" }] }]'
    move = f'[moves.Go]\ndice.Roll = "2d6"\nafter = {after}'
    table = played(move)
    table("go")
    assert len(table.questions()) == 1
    table("change-rules", "Gil", file=game_file(move.replace("Roll", "Total")))
    assert table.questions() == []


def test_a_die_is_not_thrown_again_by_a_question_from_before_the_roll(played):
    table = played(
        '[moves.Go]\nbefore = [{ ask = "Q" }]\ndice.Roll = "2d6"\n'
        '[questions.Q]\nchoices = [{ text = "A", then = [{ roll = "Roll", die = "lowest" }] }]'
    )
    table("go")
    table("answer", choice="a")
    assert table.story()[-1] == "Roll has no die to throw again, as it is not rolled yet."


@pytest.mark.parametrize(
    "cost",
    [
        '{ roll = "Prepare" }',
        '{ add = 6, to = "Edge", when = "@Doom", everyone = true }',
        '{ add = -1, to = "Oil" }',
    ],
)
def test_odds_are_hidden_if_anything_that_a_cost_leads_to_reads_a_secret(played, cost):
    table = played(f"""
[character.S]
Edge = {{ kind = "counter" }}
Oil = {{ kind = "counter", most = 2 }}
[table.T]
Doom = {{ kind = "counter", secret = true, start = 1 }}
[triggers.Dry]
below = "Oil"
then = [{{ add = 6, to = "Edge", when = "@Doom" }}]
[moves.Prepare]
then = [{{ add = 6, to = "Edge", when = "@Doom" }}]
[moves.Go]
before = [{cost}]
dice.R = "1d6 + @Edge"
outcomes = [{{ when = "@R >= 7", text = "Hit" }}, {{ text = "Miss" }}]
""")
    preview = table.preview("go")
    assert preview["odds"] == {}
    assert "The odds depend on a number that is secret." in preview["warnings"]


ROUNDS = """
[creation]
template = "Round"
[character.S]
Oil = { kind = "counter" }
[templates.Roofs.Tricks]
Leaps = { kind = "counter", start = 2, most = 2 }
[templates.Drains]
about = "You go under the city."
[moves.Go]
"""


def on_two_rounds(played, move):
    table = played(ROUNDS + move, characters=False)
    table("create-character", name="Tam", round="roofs")
    table("create-character", "Bo", name="Orlo", round="drains")
    return table


@pytest.mark.parametrize(
    ("move", "options"),
    [
        ('under = "Tricks"\nthen = [{ add = 1, to = "Oil" }]', {}),
        ('under = "Leaps"\nthen = [{ add = 1, to = "Oil" }]', {}),
        ('before = [{ add = -1, to = "Leaps" }]', {}),
        ('dice.R = "1d6 + @Leaps"', {}),
        ('options.Up = { kind = "flag", then = [{ add = -1, to = "Leaps" }] }', {"up": True}),
        ('options.By = { from = ["Oil", "Leaps"] }', {"by": "leaps"}),
    ],
)
def test_what_uses_one_templates_field_is_closed_to_the_others(played, move, options):
    table = on_two_rounds(played, move)
    table("go", character="Tam", **options)
    with pytest.raises(Refusal, match="needs Leaps, which Orlo does not have"):
        table("go", "Bo", character="Orlo", **options)


@pytest.mark.parametrize(
    "move",
    [
        'dice.R = "1d6 + if(@Leaps, 1, 0)"',
        'dice.R = "1d6"\nthen = [{ add = -1, to = "Leaps", when = "@Leaps" }]',
        'dice.R = "1d6"\noptions.Up = { kind = "flag", then = [{ add = -1, to = "Leaps" }] }',
    ],
)
def test_a_move_that_only_may_use_a_templates_field_is_open_to_all(played, move):
    table = on_two_rounds(played, move)
    table("go", "Bo", dice=[4])
    assert table.story()[0] == "Orlo rolls Go."


def test_only_the_templates_characters_get_the_moves_button(played):
    table = on_two_rounds(played, 'before = [{ add = -1, to = "Leaps" }]').table._table
    sheets = [game_sheet(table.game, table.state, each) for each in table.state.all(Character)]
    moves = [[offer.move for part in each.sections for offer in part.offers] for each in sheets]
    assert ["go" in each for each in moves] == [True, False]

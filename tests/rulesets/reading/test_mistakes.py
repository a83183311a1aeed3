import re

import pytest

from aethertable.games import game_in_file
from aethertable.rulesets.reading.mistakes import BadGameFile
from tests.support.samples.game_files import LAMPLIGHTERS, game_file


def mistakes(text):
    with pytest.raises(BadGameFile) as raised:
        game_in_file(text)
    return raised.value.mistakes


def line_with(text, words):
    return text[: text.index(words)].count("\n") + 1


SLIPS = [
    ('Hush = { kind = "rating"', 'Hush = { kind = "ratting"', "kind must be rating, counter"),
    ("start = 4, most = 4", "start = 4, mots = 4", "did you mean most?"),
    ('"counter", most = 5', '"counter", most = "@Pase"', "did you mean Pace?"),
    ("segments = 6", "segments = 60", "from 2 to 24, not 60"),
    ("start = 3, most = 3", "start = 9, most = 3", "from 0 to 3, not 9"),
    ('from = "Knacks"', 'from = "Knack"', "did you mean Knacks?"),
    ('add = 2, to = "Strain"', 'add = 2, to = "Pace"', "Pace is a formula"),
    ("2d6 + @Knack + @Push", "2d6 + @Knack + Push", "as in @Push"),
    ("@Roll >= 10", "@Rol >= 10", "did you mean Roll?"),
    ('ask = "Price"', 'ask = "Prize"', "did you mean Price?"),
    ('dice.Theirs = "1d6"', 'dice.Theirs = "101d6"', "at most 100 dice"),
    ('set = 0, to = "Foe.Grit"', 'set = 0, to = "Foe.Grip"', "did you mean Grit?"),
    ('for = "player"', 'for = "playr"', "for must be player, gm or another"),
    (
        '{ add = -1, to = "Oil" }',
        '{ subtract = 1, to = "Oil" }',
        "one of add, set, ask, say or roll",
    ),
    ('{ add = 1, to = "Scars" }', '{ add = "one", to = "Scars" }', "takes an @"),
]


@pytest.mark.parametrize(("right", "wrong", "advice"), SLIPS)
def test_a_slip_is_one_mistake_with_its_line_and_what_to_write(right, wrong, advice):
    (mistake,) = mistakes(LAMPLIGHTERS.replace(right, wrong))
    assert mistake.line == line_with(LAMPLIGHTERS, right)
    assert advice in mistake.message


def test_all_the_slips_are_reported_at_once_in_order():
    text = LAMPLIGHTERS
    for right, wrong, _ in SLIPS:
        text = text.replace(right, wrong)
    lines = [each.line for each in mistakes(text)]
    assert lines == sorted(line_with(LAMPLIGHTERS, right) for right, _, _ in SLIPS)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("gm = Warden", "Put words in quotation marks"),
        ("gm = “Warden”", "straight quotation mark"),
        ('gm = "Warden', "not closed"),
        ("[moves.Slip past]", "takes quotes"),
        ('title = "Twice"', "already used above"),
        ('gm\u00a0= "Warden"', "plain space"),
        ("look = { theme = 'wands'", "close it on the same line"),
    ],
)
def test_bad_toml_is_explained(line, advice):
    (mistake,) = mistakes(game_file("\n[moves.Wait]\n", line))
    assert (mistake.line, advice in mistake.message) == (3, True), mistake


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ('[moves.Go]\ndice = "2d6"', 'dice.Roll = "2d6"'),
        ('[moves.Go]\ndice.A = "@B"\ndice.B = "1d6"', "B is not rolled yet"),
        (
            '[moves.Go]\noutcomes = [{ text = "A" }, { text = "B" }]',
            "give it a when, or put it last",
        ),
        ('[moves.Go.options]\nHelp = { kind = "flag" }\nThe-help = { kind = "flag" }', "too like"),
        (
            '[moves.Go]\ndice.R = "3d6!"\noutcomes = [{ when = "count(@R, 6)", text = "A" }]',
            "explode",
        ),
        (
            '[moves.Go]\noptions.P = { kind = "choice", choices = "Hot" }\nwhen = "@P = \'Icy\'"',
            "can be Hot",
        ),
        ('[moves.Go]\nlike = "Go"', "no circle"),
        ('[moves.Go]\n[moves."go!"]', "too like"),
        ("[moves.Undo]", "already has a move undo"),
        ('[moves.Go]\nthen = [{ say = "[[Duke]]" }]', "no [[links]]"),
        ('[moves.Go]\nhelp = "\\u001b[31m"', "not text"),
        ('[character]\nLegs = { kind = "rating" }', "goes in a section"),
        (
            '[character.A]\nX = { kind = "flag" }\n[character.B]\nx = { kind = "flag" }',
            "already has X",
        ),
        ('[random.Sky]\ndice = "2d6"\nrows = { "2-6" = "Rain", "8+" = "Sun" }', "No row covers 7"),
        ('[questions.Dice]\nchoices = [{ text = "A" }]', "already uses the word dice"),
        ('[look]\naccent = "red;}"', '"#cc8800"'),
        ("[ready.Tam]\nvalues = { Legs = 2 }", "no option “Legs”"),
        ('[[example]]\nmove = "change-rules"', "takes no file"),
    ],
)
def test_other_mistakes_say_what_to_write(body, advice):
    (mistake,) = mistakes(game_file(body))
    assert advice in mistake.message


def test_a_mistake_in_a_move_that_others_are_like_is_named_once():
    text = game_file('[moves.A]\ndice.R = "1d6 + @Nope"\n[moves.B]\nlike = "A"\n')
    assert [each.line for each in mistakes(text)] == [line_with(text, "Nope")]


def test_lines_are_found_past_every_kind_of_toml():
    text = game_file(
        '''
        # [moves.Decoy] and a "quote
        [[guide]]
        text = """Two
        [lines] = 1"""
        [[guide]]
        'text' = 'Fine'
        when = "@First"
        [[moves."A \\u00e9 . b".outcomes]]
        when = 1
        text = "Fine"
        [[moves."A \\u00e9 . b".outcomes]]
        text = "Fine too"
        [[moves."A \\u00e9 . b".outcomes.then]]
        say = "{@Second}"
        '''
    )
    lines = [each.line for each in mistakes(text)]
    assert lines == [line_with(text, "@First"), line_with(text, "@Second")]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + LAMPLIGHTERS,
        LAMPLIGHTERS.replace("\n", "\r\n"),
        LAMPLIGHTERS.replace("\n", "\r"),
    ],
)
def test_a_file_as_an_editor_saves_it_is_the_same_game(saved):
    assert game_in_file(saved) is game_in_file(LAMPLIGHTERS)


def test_names_match_in_any_case_and_with_typographic_signs():
    loose = LAMPLIGHTERS.replace("@Knack +", "@knack ＋").replace('"rating"', '"Rating"')
    assert (
        game_in_file(re.sub(">=", "≥", loose)).moves.keys()
        == game_in_file(LAMPLIGHTERS).moves.keys()
    )


def test_a_newer_format_asks_for_an_upgrade_and_nothing_else():
    (mistake,) = mistakes('format = 2\nnovelty = true\ntitle = "Later"')
    assert "upgrade" in mistake.message


def test_a_mistake_has_the_path_at_which_it_is_written():
    moves = '[moves.Dash]\ndice.Roll = "2d6 + @Lgs"\n[moves.Sneak]\nlike = "Dash"\n'
    with pytest.raises(BadGameFile) as raised:
        game_in_file(f'format = 1\ntitle = "Ours"\n{moves}')
    (mistake,) = raised.value.mistakes
    assert raised.value.paths[mistake] == ("moves", "Dash", "dice", "Roll")

"""Fields that are drawn as boxes of ticks, or only while something holds."""

import pytest

from aethertable import Refusal, Table
from aethertable.engine.model.records import Character
from aethertable.present.table.panel_text import track_marks
from aethertable.present.table.views import game_sheet
from tests.support.samples.game_files import game_file

RULES = """
[character.Road]
Miles = { kind = "counter", most = 40, shape = "ticks" }
Blisters = { kind = "counter", when = "@Miles > 8" }

[moves.Walk]
options.Far = { kind = "number", most = 40 }
then = [{ add = "@Far", to = "Miles" }]
"""


def walked(far):
    """The story's last line, and the parts of the sheet's first section."""
    table = Table(game_file=game_file(RULES, 'gm = ""'))
    table.play("create-character", name="Tam")
    story = table.play("walk", far=far)["story"]
    seen = table._seen_by(None)
    (tam,) = seen.state.all(Character)
    return story[-1]["text"], game_sheet(seen.game, seen.state, tam).sections[0].parts


@pytest.mark.parametrize(
    ("far", "words", "marks", "count"),
    [
        (1, "1 tick", "◧□□□□□□□□□", "0/10 and 1 tick"),
        (8, "2 boxes", "■■□□□□□□□□", "2/10"),
        (39, "9 boxes and 3 ticks", "■■■■■■■■■◧", "9/10 and 3 ticks"),
    ],
)
def test_four_ticks_fill_a_box(far, words, marks, count):
    line, (track, *_) = walked(far)
    assert (line, track_marks(track, 20), track.count) == (f"Miles is now {words}.", marks, count)


def test_a_preview_counts_in_boxes_and_leaves_out_a_field_that_is_never_drawn():
    rules = """
[table.Road]
Miles = { kind = "counter", start = 3, most = 40, shape = "ticks" }
Steps = { kind = "counter", when = false }
[moves.Walk]
then = [{ add = 6, to = "Miles" }, { add = 1, to = "Steps" }]
"""
    steps = Table(game_file=game_file(rules)).preview("walk")["steps"]
    assert steps == [["Miles", "3 ticks → 2 boxes and 1 tick"]]


def test_a_choice_can_be_drawn_as_its_word_alone():
    rules = '[table.Sky]\nSky = { kind = "choice", choices = ["Dry", "Wet"], shape = "word" }'
    seen = Table(game_file=game_file(rules))._seen_by(None)
    (sky,) = seen.game.screens.board(seen.state)[0].sections[0].parts
    assert (sky.text, sky.offers, sky.choices, sky.edit.move) == ("Dry", (), (), "edit-field")


def test_a_field_is_drawn_only_while_its_when_holds():
    assert [each.label for each in walked(8)[1]] == ["Miles"]
    assert [each.label for each in walked(9)[1]] == ["Miles", "Blisters"]


@pytest.mark.parametrize(
    ("right", "wrong", "mistake"),
    [("40, shape", "42, shape", "Four ticks fill a box"), ("@Miles >", "@Mile >", "mean Miles")],
)
def test_mistakes_are_named(right, wrong, mistake):
    with pytest.raises(Refusal, match=mistake):
        Table(game_file=game_file(RULES.replace(right, wrong)))


def test_a_folded_section_keeps_its_title():
    table = Table(game_file=game_file('[character.Oil]\nfolded = true\nOil = { kind = "counter" }'))
    table.play("create-character", name="Tam")
    seen = table._seen_by(None)
    section = game_sheet(seen.game, seen.state, *seen.state.all(Character)).sections[0]
    assert (section.title, section.folded) == ("Oil", True)


def test_a_pool_does_not_repeat_the_named_number_that_sizes_it():
    dice = 'dice.Size = "@Miles + 1"\ndice.Roll = "pool(@Size)"\noutcomes = [{ text = "Off" }]'
    table = Table(game_file=game_file(f"{RULES}[moves.Run]\n{dice}"))
    table.play("create-character", name="Tam", miles=1)
    assert table.preview("run")["steps"] == [["Size", "Miles 1 + 1"]]
    working = table.play("run", dice=[2, 5])["story"][-1]["working"]
    assert working == "Size 2 (Miles 1 + 1); Roll 5 (2 dice, the highest counts)"

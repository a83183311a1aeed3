"""An edit to a whole game leaves nothing behind that a GM would have to hunt for."""

import pytest

from aethertable.games import shipped_game
from aethertable.present.workshop.drafts import Draft
from aethertable.present.workshop.remedies import remedy_for, rewording
from aethertable.refusal import Refusal
from aethertable.rulesets.editing.prose import with_word
from aethertable.rulesets.starter import file_of
from tests.present.workshop.test_forms import SMALL, after, read

WANDS = file_of(shipped_game("wands"))


def place_of(text, *path):
    return next(each for each in Draft(text).top.within() if each.path == path)


def test_more_starting_points_take_one_more_tap():
    draft = Draft(after(WANDS, ("creation-rules.0/share", "6")))
    mended = Draft(after(draft.text, (remedy_for(draft.checked).id,)))
    assert len(mended.game.ready_made) == 4


def test_an_example_that_no_form_can_mend_is_dropped_in_one_tap():
    draft = Draft(f'{SMALL}[[example]]\nmove = "dash"\ncharacter = "Nobody"\n')
    assert after(draft.text, (remedy_for(draft.checked).id,)).strip() == SMALL.strip()


def test_a_field_s_new_name_is_offered_to_the_sentences():
    path = ("character", "Stress", "Stress")
    text = after(WANDS, (place_of(WANDS, *path).id_of("_name"), "Deep Stress"))
    text = after(text, (rewording(place_of(text, *path[:2], "Deep Stress")).id,))
    move = read(text, "moves", "Mark Stress")
    assert (move["title"], move["story"]) == ("Mark Deep Stress", "{@Me} marks Deep Stress")
    assert "{@Stress limit} Deep Stress" in text
    assert rewording(place_of(text, "character", "Deep Stress", "Deep Stress")) is None
    assert Draft(text).game


def test_only_a_whole_word_outside_braces_and_links_is_reworded():
    sentence = "Wit, Witch, {@Wit} and [[Wit]]"
    assert with_word(sentence, "Wit", r"\1") == r"\1, Witch, {@Wit} and [[Wit]]"


def test_what_only_points_at_a_removed_thing_goes_with_it():
    pointers = """
[moves.Pick]
options.With = { from = ["Legs", "Salt and pepper"] }
under = "Salt and pepper"
dice.Roll = "1d6 + @With"

[ready.Tam]
values = { Legs = 1, "Salt and pepper" = 2 }
"""
    text = after(SMALL + pointers, ("character.0.field.1/_remove",))
    assert "Salt" not in text
    assert read(text, "ready", "Tam", "values") == {"Legs": 1}
    assert Draft(text).game


@pytest.mark.parametrize(
    ("path", "action"),
    [
        (("numbers", "Stress", "Stress limit"), "_name"),
        (("numbers", "Stress"), "_remove"),
        (("character", "Stress", "Heat"), "_remove"),
        (("questions", "Repercussion"), "_name"),
        (("random", "Loot"), "_remove"),
    ],
)
def test_what_the_built_in_rules_need_is_kept(path, action):
    with pytest.raises(Refusal, match="The built-in rules of Wands"):
        after(WANDS, (place_of(WANDS, *path).id_of(action), "Zeal"))

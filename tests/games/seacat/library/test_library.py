"""Starter spells, core spells and effects, as a table writes them."""

import pytest

from aethertable import Table
from tests.support.tables import answer, parts, question, question_kinds, refused, sheet, story_text


def spell(table, name):
    return next(each for each in table.view()["spells"] if each["name"] == name)


def carried(table):
    return {each["name"]: each["study"] for each in sheet(table)["spells"]}


@pytest.mark.parametrize(
    ("move", "key"), [("add-spell", "name"), ("write-spell", "name"), ("edit-spell", "spell")]
)
def test_a_starter_with_one_option_changed_differs_in_that_alone(hero, move, key):
    plain, changed = hero(), hero()
    plain.play("add-spell", name="Indoor Squall")
    changed.play(move, **{key: "indoor squall"}, power=5)
    assert spell(changed, "Indoor Squall") == spell(plain, "Indoor Squall") | {"power": 5}
    assert spell(changed, "Indoor Squall")["effect"] == "2d6"


def test_a_starter_that_is_renamed_or_removed_is_offered_no_more(hero):
    table = hero()
    table.play("edit-spell", spell="Glare Lance", name="Noon Lance")
    table.play("remove-spell", spell="Undertow")
    for name in ("Glare Lance", "Undertow"):
        with refused(table, "not-found"):
            table.play("edit-spell", spell=name, power=2)
    table.play("add-spell", name="Undertow")
    assert spell(table, "Undertow")["skill"] == "Tidecalling"


def test_a_starters_name_is_taken(hero):
    table = hero(skilled=False)
    table.play("add-skill", name="Cooking")
    with refused(table, "name-taken"):
        table.play("edit-spell", spell="Spark", name="undertow")
    with refused(table, "name-taken"):
        table.play("hack", spell="Spark", name="Undertow")
    table.play("hack", spell="Spark", dice=[1, 1])
    answer(table, "pass", "roll", dice=[20])
    with refused(table, "name-taken"):
        answer(table, "name", text="Undertow")


def test_a_slip_in_a_name_is_called_new_beside_the_spell_that_was_meant(hero):
    table = hero()
    preview = table.preview("add-spell", name="Indoor Squal")
    assert preview["headline"] == "Indoor Squal is a new spell"
    assert "Indoor Squall" in preview["warnings"][0]
    assert "also has Indoor Squall" in story_text(table.play("add-spell", name="Indoor Squal"))


@pytest.mark.parametrize(
    ("move", "options"),
    [
        ("write-spell", {"name": "Ember", "skill": "sparkcraft", "core": True}),
        ("add-spell", {"name": "Ember", "skill": "Sparkcraft", "core": True}),
        ("import-spells", {"csv": "Name,Veda,Core\nEmber,Sparkcraft,yes"}),
        ("edit-spell", {"spell": "Pocket Dawn", "name": "Ember", "skill": "Sparkcraft"}),
    ],
)
def test_a_core_spell_that_comes_later_is_gained(hero, move, options):
    table = hero()
    table.play(move, **options)
    assert carried(table)["Ember"] == "understood"
    table.play("write-spell", name="Cinder", skill="Sparkcraft", core=True)
    assert ("Cinder" in carried(table), question_kinds(table)) == (False, [])


def test_of_several_that_come_later_one_is_chosen_and_none_stays_none(hero):
    table = hero()
    table.play("import-spells", csv="Name,Veda,Core\nEmber,Sparkcraft,x\nCinder,Sparkcraft,x")
    assert question(table, "core-spell")["choices"] == ["Ember", "Cinder", "none"]
    answer(table, "none")
    table.play("edit-spell", spell="Ember", name="Coal", power=2)
    assert question_kinds(table) == []


def test_a_listed_spell_does_not_use_up_the_free_one():
    table = Table("seacat")
    table.play("create-character", name="Marl", veda="Tidecalling", spells=["Undertow"])
    assert question(table, "core-spell")["choices"] == ["Brine Whisper", "none"]
    answer(table, "Brine Whisper")
    assert list(carried(table)) == ["Undertow", "Brine Whisper"]


@pytest.mark.parametrize(
    ("effect", "faces", "total", "kept"),
    [
        ("2d6 fire + 1d4 cold", [6, 5, 4], 15, False),
        ("7", [], 7, False),
        ("3 targets fall asleep", [], None, True),
        ("Heals 1d6 life", [4], 4, True),
        ("Heals 2 + 1d6 life.", [4], 6, True),
        ("Deals (1d6+1) x 2 to all", [4], 10, True),
        ("3 targets take 2d6", [1, 2], 3, True),
        ("2d6 fire, -2 to hit for 3 rounds", [3, 4], 7, True),
        ("Heals 1d6 life and gives +2 defence", [4], 4, True),
        ("1d6 damage; target has disadvantage", [4], 4, True),
        ("4d6, drop the lowest", [1, 2, 3, 4], 9, False),
        ("Heals level + 1d6", [], None, True),
        ("1d4 targets take 2d6 each", [], None, True),
    ],
)
def test_an_effects_dice_are_rolled_and_its_words_describe_it(hero, effect, faces, total, kept):
    table = hero(spell={"effect": effect, "description": "A spark."})
    assert spell(table, "Spark")["description"] == "A spark." + f"\n{effect}" * kept
    entry = table.play("cast", spell="Spark", dice=faces)
    assert [each["total"] for each in parts(entry, "outcome")] == [total] * bool(total)
    assert question_kinds(table) == []


def test_dice_that_cannot_be_read_are_never_passed_over_in_silence(hero):
    table = hero()
    with refused(table, "bad-expression", "^Effect: .*2d20kh1"):
        table.play("write-spell", name="Luck", effect="2d20 adv")
    entry = table.play("write-spell", name="Hail", effect="1d4 targets take 2d6 each")
    assert "rolls nothing" in story_text(entry)
    assert "rolls nothing" in story_text(
        table.play("write-spell", name="Glow", effect="2d6 + Luck")
    )
    entry = table.play("write-spell", name="Salve", effect="Heals half of 2d6")
    assert "only “2d6” is rolled" in story_text(entry)


def test_an_effects_words_go_with_it(hero):
    table = hero(spell={"effect": "Heals 1d6 life", "description": "A spark."})
    table.play("edit-spell", spell="Spark", effect="Heals 2d6 life")
    assert spell(table, "Spark")["description"] == "A spark.\nHeals 2d6 life"
    table.play("edit-spell", spell="Spark", effect="3d6")
    assert spell(table, "Spark")["description"] == "A spark."


CHANGES = [
    {"move": "edit-spell", "spell": "Mist", "power": 5},
    {"move": "remove-spell", "spell": "Mist"},
    {"move": "import-spells", "csv": "Name,Power\nMist,5\n", "changed": "update"},
    {"move": "add-tag", "name": "Damp", "text": "Dry"},
]


@pytest.mark.parametrize("change", CHANGES, ids=lambda each: each["move"])
@pytest.mark.parametrize(("author", "allowed"), [("Cat", False), ("Ben", False), ("Ana", True)])
def test_a_player_changes_only_what_they_added(hero, change, author, allowed):
    table, options = hero(), dict(change)
    move = options.pop("move")
    table.join("Ben")
    table.play("write-spell", seat=author, name="Mist")
    table.play("add-tag", seat=author, name="Damp", text="Wet")
    if not allowed:
        with refused(table, "forbidden", "the top cat can change"):
            table.play(move, seat="Ana", **options)
    assert table.play(move, seat="Ana" if allowed else "Cat", **options)["move"] == move


def test_a_spell_is_the_top_cats_once_they_change_it_and_passes_with_the_seat(hero):
    table = hero()
    table.play("edit-spell", seat="Cat", spell="Spark", power=4)
    with refused(table, "forbidden"):
        table.play("edit-spell", seat="Ana", spell="Spark", power=1)
    table.play("hand-over", seat="Cat", player="Ana")
    with refused(table, "forbidden"):
        table.play("edit-spell", seat="Cat", spell="Spark", power=1)


def test_a_players_import_adds_their_spells_beside_the_top_cats(hero):
    table = hero()
    table.play("write-spell", seat="Cat", name="Mist", power=2)
    entry = table.play("import-spells", seat="Ana", csv="Name,Power\nMist,5\nHail,1\n")
    assert "not updated: Mist" in story_text(entry)
    table.play("edit-spell", seat="Ana", spell="Hail", power=3)
    assert (spell(table, "Mist")["power"], spell(table, "Hail")["power"]) == (2, 3)

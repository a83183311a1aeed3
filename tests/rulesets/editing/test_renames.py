"""Renaming things in a game file."""

import re
import tomllib
from zlib import crc32

import pytest

from aethertable import Table
from aethertable.dice.expressions.sums import Budget
from aethertable.games import CORES, game_in_file
from aethertable.refusal import Refusal
from aethertable.rulesets.editing.renames import rename, rename_all
from aethertable.rulesets.odds.outcomes import outcome_odds
from aethertable.rulesets.reading.rules import rules_of
from aethertable.rulesets.shipped import WITH_FILES, shipped_text
from tests.support.samples.game_files import BLANKS, EVERY_KEY, game_file

PARTS = ("moves", "random", "questions", "triggers", "cards", "templates", "ready", "reference")


def named_paths(document):
    for part in PARTS:
        yield from ((part, name) for name in document.get(part, {}))
    sheets = {(part,): document.get(part, {}) for part in ("character", "table")}
    for part in ("cards", "templates"):
        sheets |= {(part, name): each for name, each in document.get(part, {}).items()}
    for path, sheet in sheets.items():
        for section, fields in sheet.items():
            if isinstance(fields, dict) and section != "start":
                yield (*path, section)
                yield from ((*path, section, name) for name in fields if name != "folded")
    for name, group in document.get("numbers", {}).items():
        yield ("numbers", name)
        yield from (("numbers", name, each) for each in group if each[0].isupper())
    for name, move in document.get("moves", {}).items():
        for part in ("options", "dice"):
            yield from (("moves", name, part, each) for each in move.get(part) or {})


class NumbersByName:
    """Gives each name a value of its own, which it keeps when Zed is added to it."""

    def number(self, ref):
        return crc32(re.sub("-and-zed", "", f"{ref.of} {ref.key}").encode()) % 3 + 1

    def words(self, ref):
        return ""


def rules_in(text):
    game = game_in_file(text)
    return rules_of(game.base or game, game.ruleset)


def odds_in(rules):
    moves = (each for each in rules.moves.values() if each.outcomes)
    return [outcome_odds(each, NumbersByName(), Budget(10**7)) for each in moves]


SAMPLES = {"every key": EVERY_KEY, "blanks": BLANKS}


def needed_by_core(name):
    """The names by which a game's Python finds things, and which therefore have to stay."""
    if name not in CORES:
        return set()
    needs = CORES[name].needs
    for_fields = (name for numbers in needs.for_each_field.values() for name in numbers)
    return {*needs.numbers, *needs.spans, *needs.questions, *needs.random_tables, *for_fields}


@pytest.mark.parametrize("name", [*SAMPLES, *WITH_FILES])
def test_a_game_with_every_name_changed_is_the_same_game(name):
    text, kept = SAMPLES.get(name) or shipped_text(name), needed_by_core(name)

    def renamable(text):
        paths = named_paths(tomllib.loads(text))
        return [
            e for e in paths if e[-1] not in kept or e[0] not in ("numbers", "questions", "random")
        ]

    # The word "and" makes each name need braces in a formula.
    names = {path: f"{path[-1]} and Zed" for path in renamable(text)}
    renamed = rename_all(text, names, keeps_values=False)
    assert all(path[-1].endswith(" and Zed") for path in renamable(renamed))
    before, after = rules_in(text), rules_in(renamed)
    assert odds_in(after) == odds_in(before)
    places = {path[-1] for path in names if path[0] in ("character", "table", "templates")}
    for old, new in zip(before.moves.values(), after.moves.values(), strict=True):
        assert new.under == (f"{old.under} and Zed" if old.under in places else old.under)
    assert re.findall("^#.*", renamed, re.MULTILINE) == re.findall("^#.*", text, re.MULTILINE)


def marked(body):
    """A file, and the same file with New in each place that is marked with a star."""
    return game_file(body.replace("*", "")), game_file(re.sub(r"\*\w+", "New", body))


STATS = '[character.Stats]\n{}Harm = {{ kind = "counter" }}\n'
FOE = '[cards.Foe.Numbers]\n{}Harm = {{ kind = "counter" }}\n'
CASES = {
    "a field, and not the option that hides it": (
        ("character", "Stats", "Harm"),
        STATS.format("*") + '[moves.Hurt]\noptions.Harm = { kind = "number" }\n'
        'then = [{ add = "@Harm", to = "Me.*Harm" }, { say = "Harm is {@Me.*Harm max}" }]\n'
        '[moves.Rest]\nunder = "*Harm"\nthen = [{ set = "@*Harm / 2", to = "*Harm" }]\n',
    ),
    "an option, and not the field that it hides": (
        ("moves", "Hurt", "options", "Harm"),
        STATS.format("") + '[moves.Hurt]\noptions.*Harm = { kind = "number" }\n'
        'then = [{ add = "@*Harm", to = "Me.Harm" }]\n'
        '[moves.Fall]\nthen = [{ roll = "Hurt", with = { *Harm = "@Harm" } }]\n',
    ),
    "a roll, but not the field that is read before it": (
        ("moves", "Hit", "dice", "Harm"),
        STATS.format("") + '[moves.Hit]\nwhen = "@Harm"\ndice.*Harm = "1d6 + @Harm"\n'
        'after = [{ text = "Again", when = "count(@*Harm, 1)", then = [{ roll = "*Harm" }] }]\n',
    ),
    "a card's field, and not the character's": (
        ("cards", "Foe", "Numbers", "Harm"),
        STATS.format("")
        + FOE.format("*")
        + '[moves.Hit]\noptions.It = { kind = "card", of = "Foe" }\n'
        'then = [{ add = "@Harm + @It.*Harm", to = "It.*Harm" }, { ask = "Flee", to = "It" }]\n'
        '[questions.Flee]\nprompt = "At {@*Harm}?"\n'
        '[triggers.Out]\nof = "Foe"\nwhen = "@*Harm > 2"\n'
        'then = [{ add = 1, to = "Harm", everyone = true }]\n',
    ),
    "an option in every move that shares it, by like or by a question": (
        ("moves", "B", "options", "Cost"),
        '[moves.A]\noptions.*Cost = { kind = "number" }\nthen = [{ ask = "Pay" }]\n'
        '[moves.B]\nlike = "A"\noptions.*Cost = { most = 3 }\n'
        '[moves.C]\nthen = [{ ask = "Pay", with = { *Cost = 2 } }]\n'
        '[moves.D]\noptions.Cost = { kind = "number" }\n[questions.Pay]\npick = "@*Cost"\n',
    ),
    "a picked rating's name in quotes, but not a choice's word": (
        ("character", "Stats", "Harm"),
        STATS.format("*") + '[moves.Go]\noptions.Action = { from = ["*Harm"] }\n'
        'options.Aim = { kind = "choice", choices = ["Harm"] }\n'
        "when = \"@Action = '*Harm' and @Aim = 'Harm'\"\n",
    ),
    "a choice's word": (
        ("table", "Sky", "Weather", "choices", 1),
        '[table.Sky]\nWeather = { kind = "choice", choices = ["Sun", "*Fog"], start = "*Fog" }\n'
        "[triggers.Mist]\nwhen = \"@Weather != '*Fog'\"\n"
        'then = [{ set = "*Fog", to = "Weather" }]\n',
    ),
    "a template": (
        ("templates", "Thief"),
        '[templates.*Thief.Tricks]\n[ready.Tam]\nvalues = { Template = "*Thief" }\n'
        "[moves.Steal]\nwhen = \"@Template = '*Thief'\"\n",
    ),
    "a named number": (
        ("numbers", "Limits", "Cap"),
        '[numbers.Limits]\n*Cap = "?"\n[moves.Go]\nwhen = "known(@*Cap) and @*Cap > 1"\n'
        '[numbers.Noted]\nfilled = ["*Cap"]\n[reference.Cap]\nprinted = ["Cap is {@*Cap}."]\n',
    ),
    "a field in a file with other mistakes": (
        ("character", "Stats", "Harm"),
        STATS.format("*") + 'Odd = 3\n[moves.Go]\nlike = "Go"\noptions = 7\nwhen = "(@*Harm +"\n'
        'then = [4, { add = "@Nothing + @*Harm", to = 1 }, { ask = "Nobody" }]\n',
    ),
}


@pytest.mark.parametrize(("path", "body"), CASES.values(), ids=CASES)
def test_a_rename_changes_just_the_places_that_mean_the_thing(path, body):
    text, wanted = marked(body)
    assert rename(text, path, "New", keeps_values=False) == wanted


LEGS = ("character", "Knacks", "Legs")


@pytest.mark.parametrize(
    "name", ["Dr. Who", "Thieves' cant", "d6", "Top max", "a {b}", "Größe", "2"]
)
def test_any_name_is_written_so_that_it_reads_back(name):
    text = EVERY_KEY.replace('"not @Lame"', "\"@Knack != 'Legs'\"")
    text = text.replace('to = "Forward"', 'to = "Legs"')
    assert name in [each.name for each in rules_in(rename(text, LEGS, name)).character.values()]


@pytest.mark.parametrize(
    ("path", "name", "fault"),
    [
        (LEGS, "oil", "“oil” is already the name of a field"),
        (LEGS, "Leaps", "already the name of a field"),
        (LEGS, "Round", "already the name of a field"),
        (LEGS, "Foe", "already the name of an option or roll"),
        (LEGS, "Dawn", "already the name of a field"),
        (LEGS, "Knacks", "already the name of a section"),
        (LEGS, "Me", "already the name of a thing that is built in"),
        (("moves", "Trip"), "Scene", "already the name of a thing that is built in"),
        (LEGS, "folded", "has a meaning of its own"),
        (LEGS, " ?! ", "needs a letter or a digit"),
        (LEGS, "a" * 81, "at most 80 characters"),
        (("moves", "Slip past", "options", "Push"), "Luck", "already the name of a field"),
        (("moves", "Trip"), "Weather", "already the name of a move"),
        (("moves", "Nothing"), "New", "nothing to rename at “moves.Nothing”"),
        (("title",), "New", "nothing to rename"),
    ],
)
def test_a_name_that_is_taken_or_unfit_is_refused(path, name, fault):
    with pytest.raises(Refusal, match=fault):
        rename(EVERY_KEY, path, name)


def was_of(text, name):
    return tomllib.loads(text)["character"]["Knacks"][name].get("was")


def test_was_names_the_field_as_the_table_knows_it():
    once = rename(EVERY_KEY, LEGS, "Feet")
    twice = rename(once, (*LEGS[:2], "Feet"), "Boots")
    assert (was_of(once, "Feet"), was_of(twice, "Boots")) == ("Legs", "Legs")
    assert rename(twice, (*LEGS[:2], "Boots"), "Legs") == EVERY_KEY


def test_a_was_from_an_earlier_version_gives_way():
    once = rename(EVERY_KEY, (*LEGS[:2], "Hush"), "Calm", since=EVERY_KEY)
    twice = rename(once, (*LEGS[:2], "Calm"), "Still", since=EVERY_KEY)
    assert (was_of(once, "Calm"), was_of(twice, "Still")) == ("Hush", "Hush")


def test_a_table_keeps_all_that_it_holds_under_the_new_names():
    table = Table(game_file=EVERY_KEY, player="Gil", seed=1)
    table.play("create-character", name="Tam", round="Roofs", motto="Faster")
    table.play("write-card", name="Bob", kind="watchman")
    table.play("edit-field", on="Bob", field="Grit", value=1)
    names = {
        ("character", "Condition", "Motto"): "Creed",
        ("templates", "Roofs"): "Slates",
        ("cards", "Watchman"): "Guard",
        ("cards", "Watchman", "Numbers", "Grit"): "Nerve",
    }
    table.play("change-rules", file=rename_all(EVERY_KEY, names, since=EVERY_KEY))
    (tam,), (bob,) = table.view()["characters"], table.view()["cards"]
    values = {each["name"]: each["value"] for each in tam["fields"] + bob["fields"]}
    assert (values["Creed"], values["Round"], values["Nerve"]) == ("Faster", "Slates", 1)
    assert not values.keys() & {"Motto", "Grit"}
    table.play("trip", character="Tam", foe="Bob")


def test_a_field_cannot_take_the_name_of_a_number_that_the_core_keeps():
    with pytest.raises(Refusal, match="a thing that is built in"):
        rename(shipped_text("wands"), ("character", "Holdings", "Gear"), "Campaign")


def test_house_rules_stay_short_until_they_rename_what_they_extend():
    text = game_file('[character.Own]\nLuck = { kind = "flag" }', 'extends = "blades"')
    assert 'extends = "blades"' in rename(text, ("character", "Own", "Luck"), "Charm")
    whole = rename(text, ("character", "Stress", "Stress"), "Nerves")
    assert "extends" not in tomllib.loads(whole)
    assert {"nerves", "luck"} < rules_in(whole).character.keys()

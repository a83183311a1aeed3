import csv
import io
from pathlib import Path

import pytest

from aethertable import Table
from aethertable.games import GAMES
from aethertable.present.forms.fields import form_fields
from aethertable.text.spreadsheets import csv_text
from tests.support.random_play.moves import example_table
from tests.support.tables import refused, story_text

SAVED = Path(__file__).parents[3] / "fixtures" / "spell-lists"
"""One sheet, as LibreOffice Calc 7.4 saved it in five ways."""
CLEAN = 'Name,Power,Skill,Tags\nÉclair,2,Storms,"attack, dangerous"\nMist,1,Storms,focus\n'


def imported(text):
    table = Table("seacat")
    table.play("import-spells", csv=text)
    return table.view()["spells"]


def test_a_clean_list():
    facts = [
        [spell[key] for key in ("name", "power", "skill", "tags")] for spell in imported(CLEAN)
    ]
    assert facts == [
        ["Éclair", 2, "Storms", ["attack", "dangerous"]],
        ["Mist", 1, "Storms", ["focus"]],
    ]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "Name;Power;Skill;Tags\nÉclair;2;Storms;attack, dangerous\nMist;1;Storms;focus\n",
        "Name\tPower\tSkill\tTags\nÉclair\t2\tStorms\tattack, dangerous\nMist\t1\tStorms\tfocus",
        'NAME , power,Veda,TAGS\nÉclair,2.0,Storms,"Attack; DANGEROUS"\n'
        ",,,\n\nMist , 1,Storms,Focus\n",
        "Our spells,,,\n,,,\n" + CLEAN,
        "sep=,\n" + CLEAN,
        "```csv\n" + CLEAN + "```",
        CLEAN + "Total,3,,\n",
        CLEAN.replace(",2,", ",2E+00,") + CLEAN,
    ],
)
def test_a_list_as_spreadsheets_save_it_gives_the_same_spells(saved):
    assert imported(saved) == imported(CLEAN)


@pytest.mark.parametrize(
    ("text", "code", "saying"),
    [
        (CLEAN + "Hail,lots,Storms,\n", "invalid", "Row 4: Power"),
        (CLEAN + "\n,3,Storms,\n", "invalid", "Row 5: Name"),
        (CLEAN + "mist,4,Storms,\n", "name-taken", "Row 4"),
        (CLEAN + 'Hail,1,"Storms\n', "bad-file", "Row 4 .*quotation"),
        (CLEAN + "Hail,1,Storms,attack,focus\n", "bad-file", "Row 4: .*more cells"),
        (CLEAN + 'Hail,"1,000",Storms,\n', "invalid", "Row 4: Power"),
        (CLEAN + "Hail,2.5,Storms,\n", "invalid", "Row 4: Power"),
        ("Name,Effect\nMist,1d6\nHail,2d6 +\n", "bad-expression", "Row 3: Effect"),
        ("Name,Power,Spell power\nMist,1,2\n", "bad-file", "Row 1 has two columns for Power"),
        (CLEAN + "Hail\x1b,1,,\n", "invalid", "U.001B, on line 4"),
        ("Mist,1\n", "bad-file", "Name"),
    ],
)
def test_a_failed_import_names_the_row_and_adds_nothing(text, code, saying):
    table = Table("seacat")
    with refused(table, code, saying):
        table.play("import-spells", csv=text)


def test_exported_cells_are_never_formulas_and_come_back_as_typed():
    names = ["=1+1", "+x", "-y", "@z", "'=quoted"]
    table = example_table("seacat")
    for name in names:
        table.append(table.decide(table.game.decode({"move": "write-spell", "name": name}), None))
    text = csv_text(GAMES["seacat"].rows_of("spells", table.state))
    assert not any(
        cell.startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(text)) for cell in row
    )
    assert [spell["name"] for spell in imported(text)][-5:] == names


@pytest.fixture
def library(cli, tmp_path):
    """Imports a file or a text into one table, and gives its spells by name."""
    cli("new", "seacat", "Road")

    def bring(source, *options, status=0):
        if isinstance(source, str):
            (tmp_path / "list.csv").write_text(source, "utf-8")
            source = tmp_path / "list.csv"
        said = cli("do", "Road", "import-spells", "--csv", source, *options, status=status)
        spells = {each["name"]: each for each in cli("show", "Road", "--json")["spells"]}
        return " ".join(said.split()), spells

    return bring


@pytest.mark.parametrize("name", ["commas", "semicolons-german", "tabs"])
def test_a_list_that_libreoffice_saved(library, name):
    said, spells = library(SAVED / f"{name}.csv", "--columns", "Level=power")
    keys = ("power", "skill", "core", "effect", "description", "columns")
    assert {name: [spell[key] for key in keys] for name, spell in spells.items()} == {
        "Éclair": [
            *(2, "Storms", False, "2d6 fire + 1d4 cold", ""),
            {"Notes": '"Stop!" you cry', "Source": "p. 12"},
        ],
        "Mist": [1, "Storms", True, "", "", {"Notes": "Two lines;\nthe second has a, comma"}],
        "Mend": [3, "Knitting", False, "1d6 life", "Heals 1d6 life", {"Source": "=not a formula"}],
    }
    assert "Passed over: row 8, “Total 6”" in said


@pytest.mark.parametrize("name", ["windows-1252", "utf-16"])
def test_one_that_it_saved_in_another_encoding_is_refused_with_the_cure(library, name):
    said, spells = library(SAVED / f"{name}.csv", status=1)
    assert ("CSV UTF-8" in said, spells) == (True, {})


def test_pasted_cells_may_start_with_speech():
    (spell,) = imported('Name\tDescription\tPower\nHalt\t"Stop, thief!" you cry "twice"\t2')
    assert (spell["description"], spell["power"]) == ('"Stop, thief!" you cry "twice"', 2)


@pytest.mark.parametrize(("changed", "power"), [(None, 9), ("keep", 9), ("update", 1)])
def test_a_list_that_has_grown_shows_what_differs_and_keeps_or_updates(changed, power):
    table = Table("seacat")
    table.play("import-spells", csv=CLEAN)
    table.play("edit-spell", spell="Mist", power=9, range="near")
    grown = CLEAN + "Hail,3,Storms,\n"
    preview = table.preview("import-spells", csv=grown, changed=changed)
    counts, step = "1 changed, 1 the same", ["Mist, updated", "Power 9 → 1"]
    if changed != "update":
        counts = "0 changed, 1 the same, 1 changed only here"
        step = ["Mist, kept", "Power 9 here, and in the file 1"]
    assert preview["headline"] == f"1 new, {counts}"
    assert preview["steps"][:3] == [
        ["New", "Hail"],
        step,
        ["The same", "Éclair"],
    ]
    table.play("import-spells", csv=grown, changed=changed)
    facts = [(each["name"], each["power"], each["range"]) for each in table.view()["spells"]]
    assert facts == [("Éclair", 2, ""), ("Mist", power, "near"), ("Hail", 3, "")]


def test_an_update_is_refused_if_it_would_write_over_something_unseen():
    table = Table("seacat")
    seen = table.play("import-spells", csv=CLEAN)["seq"]
    table.play("edit-spell", spell="Mist", power=9)
    with refused(table, "changed", "Power 9"):
        table.play("import-spells", csv=CLEAN + "Hail,1,,", changed="update", seen=seen)


def test_a_row_for_a_starter_changes_only_its_columns():
    (spell,) = imported("Name,Power\nUndertow,4")
    assert (spell["power"], spell["duration"]) == (4, "3 rounds")


def test_how_columns_are_read_is_told_first_and_a_match_is_remembered():
    table, head = Table("seacat"), "Spell,Level,Veda,Notes,Page\n"
    preview = table.preview("import-spells", csv=head + "Mist,2,Storms,Damp,4")
    assert "Level is kept" in dict(preview["steps"])["Columns"]
    assert "power 1" in preview["warnings"][0]
    with refused(table, "bad-file", "no column headed “levl”"):
        table.play("import-spells", csv=head, columns="Levl=power")
    matches = ["level = Power", "Page=skip"]
    table.play("import-spells", csv=head + "Mist,2,Storms,Damp,4", columns=matches)
    assert "Level gives the Power" in story_text(
        table.play("import-spells", csv=head + "Hail,3,,Hard,5")
    )
    table.play("import-spells", csv="Name,Power,Level\nSleet,4,high")
    assert [(each["power"], each["columns"]) for each in table.view()["spells"]] == [
        (2, {"Notes": "Damp"}),
        (3, {"Notes": "Hard"}),
        (4, {"Level": "high"}),
    ]


def test_an_export_has_the_tables_own_columns_and_can_have_the_starters(library, cli, tmp_path):
    _, spells = library(SAVED / "commas.csv", "--columns", "Level=power")
    cli("export", "Road", tmp_path / "all.csv", "--list", "spells-and-starters")
    again = {each["name"]: each for each in imported((tmp_path / "all.csv").read_text("utf-8"))}
    assert {name: again[name] for name in spells} == spells
    assert (len(again), again["Undertow"]["core"]) == (15, True)
    said, _ = library(tmp_path / "all.csv", "--preview")
    assert "0 new, 0 changed, 15 the same" in said


@pytest.mark.parametrize("total", ["Total,1,$4,", "TOTAL (1 spell),,,"])
def test_a_total_and_a_column_with_no_heading_are_passed_over_by_name(total):
    table = Table("seacat")
    said = story_text(
        table.play("import-spells", csv=f"Name,Power,Cost,\nMist,1,$4,my note\n{total}")
    )
    assert [each["name"] for each in table.view()["spells"]] == ["Mist"]
    assert "Passed over: row 3" in said and "column 4, which has no heading" in said


def test_the_form_opens_with_its_file_already_settled():
    table = example_table("seacat")
    form, settled = table.game.form("import-spells"), {"csv": CLEAN}
    fields = form_fields(table.state, table.state.gm, form, settled)
    assert [each.option.name for each in fields] == ["clashes", "changed", "columns"]

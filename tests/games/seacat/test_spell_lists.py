import csv
import io

import pytest

from aethertable import Table
from aethertable.games import GAMES
from aethertable.spreadsheet import csv_text
from tests.support.playing import refused
from tests.support.wandering import example_table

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

"""The pages for developers name real files and classes, and their example is a working move."""

import dataclasses
import re

import pytest

from aethertable.dice.readers import highest
from aethertable.engine.ui.forms import Form
from aethertable.features.fields import roles
from aethertable.games import CORES
from aethertable.games.wands import characters
from tests.manual.pages import ROOT, blocks, prose_of, spans
from tests.support.tables import crew

SOURCE = ROOT / "src/aethertable"
PAGES = ["docs/architecture.md", "docs/contributing.md"]


def _located(path):
    return ROOT / path if path.startswith(("src/", "tests/")) else SOURCE / path


@pytest.mark.parametrize("page", PAGES)
def test_the_files_exist(page):
    paths = [span for span in spans(prose_of(page)) if re.fullmatch(r"\w[\w/.]*/[\w.]*", span)]
    assert paths
    assert [p for p in paths if not _located(p).exists()] == []


def test_the_classes_and_their_methods_exist():
    sources = [path.read_text("utf-8") for path in SOURCE.rglob("*.py")]
    sources += blocks("docs/architecture.md", "python")
    named = [span for page in PAGES for span in spans(prose_of(page))]
    found = [match for span in named if (match := re.fullmatch(r"([A-Z][a-z]\w+)\.?(\w*)", span))]
    assert found
    for name, method in (match.groups() for match in found):
        homes = [text for text in sources if re.search(rf"(?m)^class {name}\b", text)]
        assert any(f"def {method}" in text or not method for text in homes), (name, method)


def test_the_example_adds_a_move(monkeypatch):
    move, form, test = blocks("docs/architecture.md", "python")
    names = vars(characters) | vars(roles) | {"highest": highest, "Form": Form}
    exec(move + test, names)
    wands = CORES["wands"]
    screens = dataclasses.replace(wands.screens, forms=(*wands.screens.forms, eval(form, names)))
    monkeypatch.setitem(CORES, "wands", dataclasses.replace(wands, screens=screens))
    names["test_a_framed_crewmate_takes_the_heat"](crew(mode="campaign"))

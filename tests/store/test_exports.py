import json
from random import Random

import pytest

from aethertable import Refusal
from aethertable.engine.seen import SeenTable
from aethertable.games import GAMES
from aethertable.present import log_views
from aethertable.reports.journal import as_markdown
from aethertable.reports.luck import luck
from aethertable.store import exports
from aethertable.store.exports import checksum, export, read_export
from aethertable.web.pages.screens import Screens
from tests.support.wandering import example_table, wander

ODD_VALUES = [None, True, -1, 0, 7, 10**12, 0.5, "", "1", "x", [], [[]], [1], ["x"], {}, {"x": 1}]


@pytest.fixture
def document():
    return json.loads(export(SeenTable(example_table("wands"), None)))


@pytest.mark.parametrize(
    "saved",
    [
        lambda document: json.dumps(document, indent=2, sort_keys=True).encode(),
        lambda document: (
            json.dumps(document, indent=1, ensure_ascii=False)
            .replace("\n", "\r\n")
            .encode("utf-8-sig")
        ),
    ],
)
def test_a_file_that_an_editor_saved_again_is_the_same_table(document, saved):
    assert json.loads(export(SeenTable(read_export(saved(document)), None))) == document


@pytest.mark.parametrize(
    ("harm", "saying"),
    [
        (lambda text: text[:-40], "cut short"),
        (lambda text: text.replace("Vex", "Vox"), "checksum"),
        (lambda text: text.replace('"version": 2', '"version": 3'), "newer"),
        (lambda text: text.replace('"game": "wands"', '"game": "chess"'), "chess"),
        (lambda _: "[]", "not an Aethertable export"),
        (lambda _: "[" * 100_000, "damaged"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_imports_nothing(host, document, harm, saying):
    with pytest.raises(Refusal, match=saying):
        host.import_table(harm(json.dumps(document)).encode())
    assert host.logs.heads() == []


def test_an_oversized_file_is_refused():
    with pytest.raises(Refusal, match="64 MB"):
        read_export(b" " * (exports.MOST_BYTES + 1))


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def damaged(text, chance):
    document = json.loads(text)
    holder, key = chance.choice(list(places(document["entries"])))
    if chance.random() < 0.2:
        del holder[key]
    else:
        holder[key] = chance.choice(ODD_VALUES)
    return json.dumps(document | {"sha256": checksum(document["entries"])}).encode()


@pytest.mark.parametrize("game", GAMES)
def test_damage_under_a_right_checksum_is_refused_or_harmless(game):
    table, chance, refusals = example_table(game), Random(1), 0
    list(wander(table, 1, 60))
    text = export(SeenTable(table, None))
    for round in range(150):
        try:
            imported = read_export(damaged(text, chance))
        except Refusal:
            refusals += 1
            continue
        seat, screens = imported.state.seats[0], Screens(imported.game, frozenset())
        seen = SeenTable(imported, seat)
        assert screens.regions(seen, seat) and screens.story(seen, seen.seq + 1)
        assert log_views.log_view(SeenTable(imported, seat)) and as_markdown(
            SeenTable(imported, seat)
        )
        assert all(each.verdict for each in luck(SeenTable(imported, seat)))
        list(wander(imported, round, 5))
    assert 0 < refusals < 150

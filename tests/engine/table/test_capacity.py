import json
from io import BytesIO
from itertools import count
from random import Random

import pytest
from PIL import Image

from aethertable import Refusal, Table
from aethertable.engine.table import whole as tables
from aethertable.engine.table.seen import SeenTable
from tests.support.exports import export, read_export
from tests.support.tables import cards, refused

MOST = 200_000


def photo(seed):
    """Noise, of which about 7 KB is kept."""
    Image.frombytes("RGB", (100, 100), Random(seed).randbytes(30_000)).save(
        file := BytesIO(), "PNG"
    )
    return file.getvalue()


def with_photo(number):
    return {"picture": photo(number)}


def with_text(number):
    return {"text": f"{number:04}" * 1_000}


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setattr(tables, "MOST_BYTES", MOST)
    table = Table("open", player="GM")
    table.join("Ana")
    table.play("write-card", name="Map", picture=photo(1_001))
    return table


def fill(table, content):
    """With cards, and then with talk, until not a word fits."""
    for move in (
        lambda number: table.play("write-card", name=f"Card {number}", **content(number)),
        lambda _: table.play("chat", text="Hm"),
    ):
        with pytest.raises(Refusal, match="table is full"):
            for number in count():
                move(number)


def exported(table):
    return export(SeenTable(table._table, None))


@pytest.mark.parametrize("content", [with_photo, with_text])
@pytest.mark.parametrize(
    ("move", "options"),
    [
        ("x-card", {}),
        ("pause", {}),
        ("undo", {}),
        ("remove-card", {"card": "Card 1"}),
        ("remove-picture", {"on": "Map"}),
        ("remove-seat", {"player": "Ana"}),
    ],
)
def test_safety_and_removal_work_at_a_full_table(table, content, move, options):
    table.play("add-clock", name="Doom")
    fill(table, content)
    made = table.play(move, seat="GM", **options)
    assert read_export(exported(table)).state.seq == made["seq"]


@pytest.mark.parametrize("content", [with_photo, with_text])
def test_removing_a_card_makes_room_for_another_and_can_still_be_undone(table, content):
    fill(table, content)
    removal = table.play("remove-card", card="Card 1")
    table.play("remove-card", card="Card 2")
    table.play("write-card", name="New", **content(999))
    table.play("undo", entry=removal["seq"])
    assert {"Card 1", "New"} <= cards(table).keys()
    assert read_export(exported(table)).state.records == table._table.state.records


def test_an_undo_makes_room_and_its_redo_needs_it(table):
    first = table.play("write-card", name="Tome", text="x" * 9_000)
    fill(table, with_text)
    undo = table.play("undo", entry=first["seq"])
    table.play("write-card", name="New", text="y" * 8_000)
    with refused(table, "limit", "table is full"):
        table.play("redo", entry=undo["seq"])


def test_replaced_pictures_are_kept_until_their_room_is_needed(table):
    first = table.picture("Map")
    for number in range(5):
        table.play("set-picture", on="Map", picture=photo(number))
    assert first in map(read_export(exported(table)).album.read, table._table.album.sizes)
    for number in range(5, 60):
        before = table.picture("Map")
        table.play("set-picture", on="Map", picture=photo(number))
    assert 15 < len(json.loads(exported(table))["pictures"]) < 40
    assert MOST < len(exported(table)) < 1.4 * MOST
    table.play("undo")
    assert table.picture("Map") == before
    assert SeenTable(read_export(exported(table)), None).picture(cards(table)["Map"]["picture"])


def test_no_undo_leaves_a_sheet_with_a_picture_that_is_gone(table):
    table.play("write-card", name="Old", picture=photo(1_002))
    removal = table.play("remove-card", card="Old")
    for number in range(40):
        table.play("set-picture", on="Map", picture=photo(number))
    with refused(table, "too-old", "picture that was let go"):
        table.play("undo", entry=removal["seq"])


def test_writing_and_removing_cannot_grow_a_log_without_end(table):
    with pytest.raises(Refusal, match="history is as long as it can be"):
        for number in range(100):
            table.play("write-card", name="Draft", **with_text(number))
            table.play("remove-card", card="Draft")
    assert len(exported(table)) < 2 * MOST

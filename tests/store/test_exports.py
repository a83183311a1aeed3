import json
from io import BytesIO
from random import Random
from typing import get_type_hints

import msgspec
import pytest

from aethertable import Refusal, Table
from aethertable.engine.model.entries import FORMAT
from aethertable.engine.model.options import options_of
from aethertable.engine.table import whole as whole_table
from aethertable.engine.table.seen import SeenTable
from aethertable.games import GAMES
from aethertable.present.replies.log import log_view
from aethertable.reports.journal import as_markdown
from aethertable.reports.luck import luck
from aethertable.store.exports import export_file
from aethertable.store.exports.export_file import checksum
from aethertable.web.pages.drawing.seats import SeatDrawer
from tests.support.exports import edited, export, read_export
from tests.support.quick import rounds
from tests.support.random_play.moves import example_table, play_at_random
from tests.support.tables import answer, crew, refused, view_of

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
        (lambda text: text.replace(f'"version": {FORMAT}', '"version": 99'), "newer"),
        (lambda text: text.replace('"game": "wands"', '"game": "chess"'), "chess"),
        (lambda _: "[]", "not an Aethertable export"),
        (lambda _: "[" * 100_000, "not an Aethertable export"),
        (lambda _: '{"entries":' + "[" * 100_000, "damaged"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_imports_nothing(host, document, harm, saying):
    with pytest.raises(Refusal, match=saying):
        host.import_table(BytesIO(harm(json.dumps(document)).encode()))
    assert host.logs.heads() == []


def test_an_oversized_file_is_refused(tmp_path):
    with (tmp_path / "sparse").open("w+b") as file, pytest.raises(Refusal, match="600 MB"):
        file.truncate(export_file.MOST_FILE_BYTES + 1)
        export_file.read_export_file(file)


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def damaged(document, spots, chance):
    """Return the document as a file, with one of its `places` lost or changed."""
    holder, key = chance.choice(spots)
    whole = holder.copy()
    if chance.random() < 0.2:
        del holder[key]
    else:
        holder[key] = chance.choice(ODD_VALUES)
    file = msgspec.json.encode(document | {"sha256": checksum(document["entries"])})
    holder.clear()
    (holder.update if isinstance(holder, dict) else holder.extend)(whole)
    return file


@pytest.mark.parametrize("game", GAMES)
def test_damage_under_a_right_checksum_is_refused_or_harmless(game):
    # The open table has no records of its own, so it stands for a table with a game file.
    table, chance, refusals = (
        example_table(game, version=0 if game == "open" else None),
        Random(1),
        0,
    )
    list(play_at_random(table, 1, rounds(60)))
    document = json.loads(export(SeenTable(table, None)))
    spots = list(places(document["entries"]))
    tries = rounds(150, usually=30)
    for round in range(tries):
        try:
            imported = read_export(damaged(document, spots, chance))
        except Refusal:
            refusals += 1
            continue
        seat, screens = imported.state.seats[0], SeatDrawer(imported.game)
        seen = SeenTable(imported, seat)
        assert screens.regions(seen, frozenset(), {}) and screens.story.page(seen, seen.seq + 1)
        assert log_view(SeenTable(imported, seat)) and as_markdown(SeenTable(imported, seat))
        assert all(each.verdict for each in luck(SeenTable(imported, seat)))
        list(play_at_random(imported, round, 5))
    assert 0 < refusals < tries


@pytest.fixture
def played():
    """Its last five moves: a clock, a failed roll, its answer, a note, and that note's undo."""
    table = crew()
    table.play("add-clock", name="Alarm")
    table.play("roll", seat="Ana", action="flee", dice=[1])
    table.play("answer", choice="stress")
    table.play("undo", entry=table.play("note", text="Hm")["seq"])
    return table


def clock(entries):
    return entries[-5]["changes"][0]


def many_clocks(entries):
    made = clock(entries)
    entries[-5]["changes"] = [
        made | {"id": f"{made['id']}.{n}", "now": made["now"] | {"name": f"Clock {n}"}}
        for n in range(2, 103)
    ]


EDITS = {
    "answers itself": lambda log: log[-3].update(answers=str(log[-3]["seq"])),
    "answers a later move": lambda log: log[-3].update(answers="9999"),
    "answers a word": lambda log: log[-3].update(answers="x"),
    "a huge clock": lambda log: clock(log)["now"].update(segments=1_000_000),
    "a clock past its end": lambda log: clock(log)["now"].update(value=7),
    "a long name": lambda log: clock(log)["now"].update(name="x" * 201),
    "too many clocks": many_clocks,
    "a removal without a field": lambda log: log[-3]["changes"][0]["was"].pop("held"),
    "a question about nobody": lambda log: log[-4]["changes"][0]["now"].update(character="99"),
    "a secret of nobody's": lambda log: clock(log).update(audience=["99"]),
    "a secret character": lambda log: log[3]["changes"][0].update(audience=["1"]),
    "two of one name": lambda log: log[4]["changes"][0]["now"].update(name="VEX"),
    "a GM in Wands": lambda log: log[0]["changes"][0]["now"].update(gm=True),
    "a move by nobody": lambda log: log[-2].update(seat="99"),
    "an unknown move": lambda log: log[-2]["move"].update(move="cheat"),
    "a long note": lambda log: log[-2]["story"][0].update(text="x" * 20_001),
    "an undo that changes nothing back": lambda log: log[-1].update(undoes=[log[-5]["seq"]]),
    "an undo of a seat": lambda log: log[-1].update(undoes=[1]),
    "a cost for a later roll": lambda log: log[-2].update(belongs_to=99),
    "a reveal of nothing": lambda log: log[-2].update(reveals=0),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_import_meets_every_limit_and_reference_of_play(played, edit):
    assert read_export(edited(played, lambda log: None)).name == "A table"
    with pytest.raises(Refusal, match="damaged"):
        read_export(edited(played, edit))


def test_a_file_opens_after_a_nested_record_gains_a_field():
    table = Table("hoist")
    table.play("create-character", name="Isa", channel=1)
    table.play("cast", spell="brass", dice=[2])
    answer(table, "none", "accept")

    def as_before_the_field(entries):
        castings = [holder[key] for holder, key in places(entries) if key == "casting"]
        assert len([casting.pop("victim_stress") for casting in castings]) == 4

    imported = read_export(edited(table, as_before_the_field))
    imported.append(imported.decide(imported.game.decode({"move": "undo"}), None))
    assert view_of(imported)["characters"][0]["stress"] == 0


def unbounded(kind):
    """Whether a field of this type could hold a number, a text or a list of any size."""
    match kind:
        case msgspec.inspect.IntType():
            return kind.ge is None or kind.le is None
        case msgspec.inspect.StrType():
            return kind.max_length is None
        case msgspec.inspect.VarTupleType():
            return kind.max_length is None or unbounded(kind.item_type)
        case msgspec.inspect.DictType():
            return kind.max_length is None or any(map(unbounded, (kind.key_type, kind.value_type)))
        case msgspec.inspect.TupleType():
            return any(map(unbounded, kind.item_types))
        case msgspec.inspect.UnionType():
            return any(map(unbounded, kind.types))
        case msgspec.inspect.StructType():
            return any(unbounded(field.type) for field in kind.fields)
    return False


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_stored_field_has_a_limit(game):
    for kind in game.kinds.values():
        hints = get_type_hints(kind, include_extras=True)
        for field in msgspec.inspect.type_info(kind).fields:
            # Handfuls are only ever compared, and a waiting move is decoded.
            checked = field.name in ("id", "audience", "handfuls", "move", *options_of(kind))
            refers = "Refers" in str(hints[field.name])
            assert checked or refers or not unbounded(field.type), (kind, field.name)


def test_tags_are_counted_after_they_are_tidied():
    table, own = Table("seacat"), [f"tag {number}" for number in range(19)]
    with refused(table, "invalid", "at most 20"):
        table.play("write-spell", name="Overdressed", tags=["focus imbue", *own])
    table.play("write-spell", name="Dressed", tags=["focus imbue", *own[1:]])
    assert len(view_of(read_export(edited(table, lambda log: None)))["spells"][0]["tags"]) == 20


def test_a_table_of_long_notes_is_exported_and_imported_again():
    table = Table("wands")
    for _ in range(1_700):
        table.play("note", text="x" * 20_000)
    file = export(SeenTable(table._table, None))
    assert len(file) > 64 * 2**20
    assert read_export(file).entries == table._table.entries


def test_play_stops_before_a_table_is_too_large_to_import(monkeypatch):
    assert whole_table.MOST_BYTES + 2**20 < export_file.MOST_FILE_BYTES
    monkeypatch.setattr(whole_table, "MOST_BYTES", 100_000)
    table = Table("wands")
    for _ in range(2):
        table.play("note", text="x" * 20_000)
    with refused(table, "limit", "table is full"):
        table.play("note", text="x" * 20_000)
    assert 80_000 < len(export(SeenTable(table._table, None))) < 100_000


def test_a_revealed_roll_imports_without_the_secret_prompt_for_its_dice():
    table = crew()
    asking = table.play("free-roll", seat="Ana", expression="1d6", secret=True, dice=[])
    for entry in (table.play("answer", seat="Ana", dice=[4]), asking):
        table.play("reveal", seat="Ana", entry=entry["seq"])
    file = export(SeenTable(table._table, table._table.state.seat("Ben")))
    assert "Total 4" in as_markdown(SeenTable(read_export(file), None))


def test_a_revealed_clock_outlasts_an_undo_at_a_table_that_lacks_its_past():
    table = crew()
    made = table.play("add-clock", seat="Ana", name="Doom", secret=True)
    scene = table.play("scene", name="The vault")
    table.play("reveal", seat="Ana", entry=made["seq"])
    copy = read_export(export(SeenTable(table._table, table._table.state.seat("Ben"))))
    copy.append(copy.decide(copy.game.decode({"move": "undo", "entry": scene["seq"]}), None))
    assert [clock["name"] for clock in view_of(copy)["clocks"]] == ["Doom"]

"""What a seat may fetch of the past depends on what it may see today."""

import base64

import pytest

from aethertable import Table
from aethertable.engine.table.seen import SeenTable
from aethertable.features.cards.records import Card
from tests.support.exports import export, read_export
from tests.support.samples.pictures import picture
from tests.support.tables import all_received, cards, refused, story_text


@pytest.fixture
def table():
    table = Table("open", player="GM", seed=1)
    for player in ("Ana", "Ben"):
        table.join(player)
    return table


def exported(table, seat):
    return export(SeenTable(table._table, table._table.state.seat(seat)))


def check_kept_from_players(table, secret, keepers=("GM",)):
    """Not even from one who joins later, and a player's export still imports."""
    table.join("Cy")
    for seat in ("GM", "Ana", "Ben", "Cy"):
        assert (secret in all_received(table, seat)) == (seat in keepers), seat
    imported = read_export(exported(table, "Ben"))
    assert [each.name for each in imported.state.all(Card)] == list(cards(table, "Ben"))


@pytest.mark.parametrize(
    ("move", "options"),
    [
        ("import-cards", {"markdown": "# Inn\nXyzzy", "secret": False}),
        ("write-card", {"name": "Xyzzy"}),
        ("write-card", {"name": "Inn", "text": "Xyzzy"}),
        ("scene", {"name": "Xyzzy"}),
        ("add-clock", {"name": "Xyzzy", "segments": 4}),
        ("add-foe", {"name": "Xyzzy"}),
        ("note", {"text": "Xyzzy"}),
    ],
)
def test_what_is_undone_is_its_authors_again(table, move, options):
    entry = table.play(move, **options)
    assert "Xyzzy" in all_received(table, "Ana")
    table.play("undo", entry=entry["seq"])
    check_kept_from_players(table, "Xyzzy")
    table.play("redo")
    assert "Xyzzy" in all_received(table, "Cy")


def test_a_show_that_is_undone_hides_the_card_again(table):
    table.play("write-card", name="Xyzzy", text="Xyzzy lies", secret=True)
    table.play("undo", entry=table.play("show-card", card="Xyzzy")["seq"])
    check_kept_from_players(table, "Xyzzy")


def test_text_that_is_moved_to_the_secret_part_leaves_the_past_too(table):
    table.play("write-card", name="Inn", text="A bar. Xyzzy owns it.")
    table.play("edit-card", card="Inn", text="A bar.", secret_text="Xyzzy owns it.")
    check_kept_from_players(table, "Xyzzy")


def test_a_draft_stays_with_its_writer_and_the_gm(table):
    table.play("write-card", seat="Ana", name="Inn", text="Xyzzy")
    table.play("edit-card", seat="Ana", card="Inn", text="A bar")
    check_kept_from_players(table, "Xyzzy", ("GM", "Ana"))


def test_a_notes_first_wording_stays_with_its_writer_and_the_gm(table):
    note = table.play("note", seat="Ana", text="Xyzzy did it")
    table.play("edit-note", seat="Ana", entry=note["seq"], text="Who did it?")
    check_kept_from_players(table, "Xyzzy", ("GM", "Ana"))


@pytest.mark.parametrize("then", ["set-picture", "remove-picture"])
def test_a_picture_that_is_replaced_or_removed_leaves_a_players_export(table, then):
    photo = {"name": "Xyzzy.png", "base64": base64.b64encode(picture("red")).decode()}
    table.play("write-card", name="Inn", picture=photo)
    data = base64.b64encode(table.picture("Inn"))
    assert data in exported(table, "Ben")
    table.play(then, on="Inn", **({"picture": picture("blue")} if then == "set-picture" else {}))
    assert data in exported(table, "GM") and data not in exported(table, "Ben")
    check_kept_from_players(table, "Xyzzy", ())


def test_dice_that_were_rolled_in_the_open_stay_in_sight_when_they_are_undone(table):
    rolled = table.play("free-roll", seat="Ana", expression="1d20 Xyzzy", dice=[1])
    table.play("undo", seat="Ana")
    seen = table.log("Ben")[rolled["seq"] - 1]
    assert seen["undone"] and "Ana" in story_text(seen) and "'faces': [1]" in str(seen)


@pytest.mark.parametrize(
    "text", ["Open %%Xyzzy%%", "Open\n> [!secret]\n> Xyzzy", "Open\n```ad-secret\nXyzzy\n```"]
)
@pytest.mark.parametrize("move", ["write-card", "edit-card", "add-foe"])
def test_a_secret_mark_that_is_pasted_into_a_card_goes_to_its_secret_part(table, move, text):
    if move == "edit-card":
        table.play("write-card", name="Inn")
    table.play(move, **{"card" if move == "edit-card" else "name": "Inn"}, text=text)
    assert [table.card("Inn")[key] for key in ("text", "secret_text")] == ["Open", "Xyzzy"]
    check_kept_from_players(table, "Xyzzy")


def test_an_undo_cannot_be_revealed_since_it_quotes_what_it_took_back():
    table = Table("open", player="GM")
    table.play("free-roll", expression="2d6 xyzzy", secret=True)
    undo = table.play("undo")
    with refused(table, "invalid", "not one to reveal"):
        table.play("reveal", entry=undo["seq"])


@pytest.mark.parametrize(
    ("move", "options"),
    [
        ("scene", {"name": "Meeting [[Duke|a hood]]"}),
        ("add-clock", {"name": "[[Duke|Someone]] arrives"}),
        ("write-field", {"on": "Inn", "name": "Guest", "text": "[[duke|a lord]]"}),
        ("write-list", {"on": "Inn", "name": "Guests", "lines": ["Ada", "[[Duke|a lord]]"]}),
        ("edit-card", {"card": "Inn", "status": "[[Duke|Taken]]"}),
    ],
)
def test_a_text_that_holds_no_links_refuses_one_that_would_give_a_secret_away(move, options):
    table = Table("open", player="GM")
    table.play("write-card", name="Inn")
    table.play("write-card", name="Duke", secret=True)
    with refused(table, "secret", "would give away Duke"):
        table.play(move, **options)
    table.play("show-card", card="Duke")
    table.play(move, **options)


@pytest.mark.parametrize(
    ("game", "move", "which"),
    [("wands", "factor", {"factor": "twist"}), ("seacat", "add-tag", {"name": "Loud"})],
)
def test_a_games_own_text_that_was_written_over_reaches_no_other_seat(game, move, which):
    table = Table(game, player="GM")
    table.play(move, text="xyzzy", **which)
    table.play(move, text="Something else", **which)
    table.join("Ben")
    assert "xyzzy" not in all_received(table, "Ben")

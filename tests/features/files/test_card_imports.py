import zipfile
from io import BytesIO
from random import Random

import pytest
from markdown_it import MarkdownIt

from aethertable import Refusal, Table
from aethertable.features.cards.records import Card
from tests.support.samples.pictures import open_picture, picture
from tests.support.samples.zips import zipped
from tests.support.tables import all_received, cards, refused, story_text

MIREL = """\
---
aliases: [The fence]
tags:
  - npc
age: 52
image: "[[mirel.png]]"
cssclasses: wide
owes: [[Vex]]
---
# Mirel
![[mirel.png|200]]
Lives at [the quay](../Places/The%20quay.md). %%She is the xyzzy%%

> [!secret]- Her plan
> Sell them out at ![[ambush.png]]
"""
VAULT = {
    "Vault/Cast/Mirel.md": MIREL,
    "Vault/Cast/Vex.md": "Our thief",
    "Vault/Places/The quay.md": "# Overview\r\nAsk [[The fence]], [[Vex]] or [[Things/Inn]]\r\n",
    "Vault/Places/Inn.md": "A place",
    "Vault/Things/Inn.md": "A sign",
    "Vault/Weather.md": "Prose\n\n| d2 | Sky |\n|-|-|\n| 1 | Rain |\n| 2 | Fog |",
    "Vault/files/mirel.png": picture(size=(10, 20)),
    "Vault/files/ambush.png": picture("green"),
    "Vault/files/City map.jpg": picture(format="JPEG"),
    "Vault/rules.pdf": b"%PDF",
    "Vault/Old.md": "Café".encode("cp1252"),
    "Vault/Templates/NPC.md": "# <% tp.file.title %>",
    "Vault/99 Templates/Place.md": "# <% tp.file.title %>",
    "Vault/Icon\r": "",
    "Vault/.obsidian/app.json": "{}",
    "__MACOSX/Vault/._Mirel.md": b"\xff",
}


def test_a_vault_is_shown_before_it_comes(table):
    before = table.view()
    assert table.preview("import-cards", markdown=zipped(VAULT))["headline"] == (
        "8 new cards, all secret"
    )
    preview = table.preview("import-cards", markdown=zipped(VAULT), secret=False)
    assert preview["headline"] == "8 new cards, 6 for everyone to see"
    assert ["Mirel", "Person, picture, secret part"] in preview["steps"]
    assert [each.split("“")[1].split("”")[0] for each in preview["warnings"]] == [
        "Old.md",
        "rules.pdf",
    ]
    assert table.view() == before


def test_an_import_is_secret_unless_the_move_or_the_note_says_otherwise(table):
    table.play("import-cards", markdown=["# Lair", "---\nsecret: false\n---\n# Inn"])
    table.play("import-cards", markdown=["# Quay", "---\nsecret: true\n---\n# Plot"], secret=False)
    table.play("import-cards", markdown="---\nsecret: false\n---\n# Map", secret=True)
    assert list(cards(table, "Ana")) == ["Inn", "Quay"]


def test_a_vault_comes_with_its_front_matter_links_pictures_and_secrets(table):
    table.play("import-cards", seat="GM", markdown=zipped(VAULT), secret=False)
    assert {name: card["kind"] for name, card in cards(table, "Ana").items()} == {
        "Mirel": "person",
        "Vex (notes)": "note",
        "Inn": "place",
        "The quay": "place",
        "Inn (Things)": "thing",
        "Weather": "table",
    }
    assert cards(table)["City map"]["kind"] == "handout"
    mirel = table.card("Mirel")
    assert mirel["text"] == (
        "Lives at [[../Places/The quay.md|the quay]].\n\n"
        "> [!properties]- Properties\n> aliases: The fence\n> tags: npc\n> age: 52\n> owes: [[Vex]]"
    )
    assert mirel["secret_text"] == "She is the xyzzy\n\nHer plan\nSell them out at ![[ambush]]"
    assert open_picture(table.picture("Mirel")).size == (10, 20)
    assert (
        table.card("quay")["text"]
        == "# Overview\nAsk [[Mirel|The fence]], [[Vex]] or [[Inn (Things)]]"
    )
    assert not any(word in all_received(table, "Ana") for word in ("xyzzy", "ambush", "rules.pdf"))
    with refused(table, "invalid", "not one to reveal"):
        table.play("reveal", entry=table.view()["seq"])
    table.play("undo")
    assert cards(table) == {}


@pytest.mark.parametrize(
    ("name", "text", "card"),
    [
        ("a.md", "# The fence\n\nSly", ("The fence", "Sly")),
        ("Mirel.md", "\ufeffSly\r\n", ("Mirel", "Sly")),
        ("Mire\u0301l.txt", "## Looks", ("Mirél", "## Looks")),
        ("a.md", "---\ntitle: No\n---\n# Looks", ("No", "# Looks")),
        ("a.md", "---\n---\nSly", ("a", "Sly")),
        ("a.md", "---\nsecret: [\n---\nSly", ("a", "Sly")),
        ("", "Mirel\nis sly", ("Mirel", "Mirel\nis sly")),
    ],
)
def test_a_file_is_named_by_its_title_or_itself(table, name, text, card):
    table.play("import-cards", markdown={"name": name, "text": text})
    assert [(each["name"], each["text"]) for each in cards(table).values()] == [card]


def test_files_and_folders_are_taken_by_path(table, tmp_path):
    for name in ("a.md", "b.md", "vault/c.md"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Text")
    table.play("import-cards", markdown=[tmp_path / name for name in ("a.md", "b.md", "vault")])
    assert list(cards(table)) == ["a", "b", "c"]


def test_a_card_that_is_already_here_is_kept_unless_it_is_to_be_updated(table):
    table.play("import-cards", markdown=["# A\nold", "# B\nsame"])
    with refused(table, "no-change", "here already"):
        table.play("import-cards", markdown="# B\nsame")
    assert "kept as they are: A." in story_text(
        table.play("import-cards", markdown=["# A\nnew", "# C"])
    )
    table.play("import-cards", markdown="# a\nnew", existing="update")
    assert table.card("A")["text"] == "new"


def test_an_import_in_secret_puts_nothing_on_an_open_card(table):
    table.play("write-card", seat="GM", name="Inn", text="Old", secret_text="Typed")
    updating = {"markdown": "---\nstatus: Shut\n---\n# Inn\nNew %%Rats%%", "existing": "update"}
    with refused(table, "no-change", "Others see these.*: Inn"):
        table.play("import-cards", seat="GM", **updating)
    updating["secret"] = False
    assert table.preview("import-cards", seat="GM", **updating)["steps"] == [
        ["Inn", "Updated, for all to see; your secret part is replaced"]
    ]
    table.play("import-cards", seat="GM", **updating)
    inn = table.card("Inn")
    assert (inn["text"], inn["status"], inn["secret_text"]) == ("New", "Shut", "Rats")


def test_a_secret_note_updates_no_secret_card_of_a_players(table):
    table.play("write-card", seat="Ana", name="Duke", text="My guess", secret=True)
    updating = {"markdown": "# Duke\nxyzzy", "existing": "update", "secret": True}
    with refused(table, "no-change", "Others see these"):
        table.play("import-cards", seat="GM", **updating)
    table.play("import-cards", seat="Ana", **updating)
    assert table.card("Duke")["text"] == "xyzzy"


def test_an_import_gives_away_no_hidden_name_and_changes_no_card_of_the_gms(table):
    table.play("write-card", seat="GM", name="Duke", text="xyzzy", secret=True)
    table.play("write-card", seat="GM", name="Letter", kind="handout")
    in_the_open = {"existing": "update", "secret": False}
    table.play("import-cards", seat="Ana", markdown="# Duke\nMine", **in_the_open)
    assert [each["text"] for each in table.view()["cards"]] == ["xyzzy", "", "Mine"]
    with refused(table, "forbidden"):
        table.play("import-cards", seat="Ana", markdown="# Letter\nMine", **in_the_open)


@pytest.mark.parametrize(
    ("files", "saying"),
    [
        ("# Long\n" + "x" * 2**22, "over 4 MB"),
        ({"name": "Finds.csv", "text": "\n\n"}, "no rows"),
        ("# Odd\nA\x00B", "not text"),
        ("Café".encode("utf-16"), "not UTF-8"),
        ({"name": "notes.docx", "text": "PK"}, "neither Markdown nor a picture"),
        (zipped(VAULT)[:-30], "not a whole zip"),
        (zipped({".obsidian/a": ""}), "no note or picture"),
        ("---\nfields: ['{}']\n---\n# A", "fields of A are damaged"),
        ({"notes": [{"path": "", "name": "A", "kind": "dragon"}]}, "Kind must be"),
        (7, "takes files"),
    ],
    ids=range(10),
)
def test_what_cannot_come_is_refused_by_its_cause(table, files, saying):
    with pytest.raises(Refusal, match=saying):
        table.play("import-cards", markdown=files)
    assert cards(table) == {}


def test_a_zip_that_unpacks_to_too_much_is_refused_unread(table):
    data = bytearray(zipped({"a.md": "x"}))
    at = data.rindex(b"PK\x01\x02") + 24
    data[at : at + 4] = (2**31).to_bytes(4, "little")
    with refused(table, "too-large", "unpacked"):
        table.play("import-cards", markdown=bytes(data))


NAMES = (
    "Mirel",
    "A/B: C?",
    "con",
    "Journal",
    "#1 [x]",
    "Дуб",
    ".hidden.",
    "no",
    "a|b",
    "A-B- C-",
    "x.md",
)
PIECES = (
    *(
        "---",
        "# Title",
        "%%",
        "> [!secret] x",
        "> quote",
        "  indented",
        "key: value",
        "\n",
        "\n",
        "\n\n",
    ),
    *(
        "| d6 | x |\n|-|-|\n| 1-6 | y |",
        "![[Mirel]]",
        "[[2d6]]",
        "[[Vex]]",
        "[a](b.md)",
        "\u2028",
        "<b>",
        "![a](https://example.org/a.png)",
        "&lt;",
    ),
    *(f"[[{name}]]" for name in NAMES),
)


def as_exported(table):
    whole = [table.card(f"#{each.id}") for each in table._table.state.all(Card)]
    return sorted(
        (card | {"picture": bool(card["picture"])} for card in whole), key=lambda card: card["name"]
    )


@pytest.mark.parametrize("seed", range(12))
def test_an_exported_notebook_imports_back_to_the_same_cards(table, seed):
    chance = Random(seed)
    table.play("set-picture", on="Vex", picture=picture())
    table.play("note", text="We met [[Mirel]]")
    for name in NAMES:
        text, hidden = ("".join(chance.choices(PIECES, k=chance.randint(0, 6))) for _ in range(2))
        kind, secret = chance.choice(["note", "foe", "table", "person"]), chance.random() < 0.5
        photo = chance.choice([None, picture()])
        table.play(
            "write-card",
            name=name,
            text=text,
            secret_text=hidden,
            kind=kind,
            secret=secret,
            picture=photo,
        )
    table.play("show-card", card="Mirel", to="Ana")
    table.play("add-counter", on="Mirel", name="Cool", value=2, secret=True)
    table.play("save-roll", on="Mirel", name="Lie", expression="2d6+@Cool")
    other = Table("open", player="GM")
    other.join("Ana")
    other.play("import-cards", markdown=table.export_notebook(secrets=True))
    assert as_exported(other) == as_exported(table)


def test_html_and_remote_pictures_in_an_export_stay_text(table):
    live = "<img src=x> ![a](//far/a.png) [[<img src=x>]] ![[Vex]](//far/a.png) [[Vex|<img>]]"
    table.play("write-card", name="<img src=x>", text=live, secret_text=live)
    table.play("write-field", on="<img src=x>", name="Look", text=live)
    table.play("note", text=live)
    archive = zipfile.ZipFile(BytesIO(table.export_notebook(secrets=True)))
    drawn = [MarkdownIt().render(archive.read(name).decode()) for name in archive.namelist()]
    assert sum("&lt;img src=x&gt;" in each for each in drawn) == 2
    assert not any("<img" in each for each in drawn)


def test_an_export_opens_as_a_vault_and_holds_only_what_its_reader_sees(table):
    table.play("write-card", name="A/B", kind="place", picture=picture(), secret_text="xyzzy")
    table.play("write-card", name="Plugh", secret=True)
    table.play("note", text="At [[A/B]] with *[[Vex]]*")
    archive = zipfile.ZipFile(BytesIO(table.export_notebook("Ana", secrets=True)))
    assert archive.namelist() == [
        *("Journal.md", "Characters/Vex.md", "Characters/Bram.md"),
        *("Pictures/A-B.webp", "Places/A-B.md"),
    ]
    assert r"> At [[A-B]] with \*[[Vex]]\*" in archive.read("Journal.md").decode()
    assert archive.read("Places/A-B.md").decode().endswith("---\n![[A-B.webp]]\n\n\n")


@pytest.mark.parametrize(
    "text",
    [
        "---\nsecret: true\nsummary: Act 1: the duke\n---\nxyzzy",
        '---\nsecret: true\na: "\\U00110000"\n---\nxyzzy',
        "---\n{secret: yes, x: y}\n---\nxyzzy",
        "---\nsecret: xyzzy did it\n---\nOpen",
        "> [!note]\n> > [!secret]\n> > xyzzy",
        "- item\n  > [!GM|wide]-\n  > xyzzy",
        ">  [!secret]\n> one\nxyzzy",
        "# Bob %%xyzzy%%\nOpen",
        "%% one\n> [!secret] two %%\nOpen %%xyzzy%%",
        "Open <!-- xyzzy -->",
        "Use `%%` here %%xyzzy",
        "\n---\nsecret: true\n---\nxyzzy",
        "---\nsecret: true\nxyzzy",
        "---\nsecret: on\n---\nxyzzy",
        "---\nsecret: 1\n---\nxyzzy",
        "---\nsecret:\n  motive: xyzzy\n---\nOpen",
        '---\nnotes: "%%xyzzy%%"\n---\nOpen',
        "1. > [!secret]\n   > xyzzy",
        "> [!GM-only]\n> xyzzy",
        "Open\n```ad-secret\nxyzzy\n```",
        "Open\n````ad-gm-notes\n```\ncode\n```\nxyzzy\n````",
    ],
)
def test_whatever_a_note_marks_as_secret_stays_so(table, text):
    table.play("import-cards", seat="GM", markdown={"name": "a.md", "text": text}, secret=False)
    assert "xyzzy" in all_received(table, "GM") and "xyzzy" not in all_received(table, "Ana")


def test_a_heading_ends_a_secret_callout(table):
    table.play("import-cards", markdown="# Inn\n> [!secret]\n> Rats\n## Rooms\nThree")
    assert [table.card("Inn")[key] for key in ("text", "secret_text")] == [
        "## Rooms\nThree",
        "Rats",
    ]


def test_properties_and_file_names_are_read_as_people_have_them(table):
    farm = "---\nfields: [wheat, rye]\nstatus: [burnt, sold]\n---\n![](att/photo%20(1).png)"
    table.play("import-cards", markdown=zipped({"Farm.md": farm, "att/photo (1).png": picture()}))
    assert list(cards(table)) == ["Farm"] and table.picture("Farm")
    assert [table.card("Farm")[key] for key in ("text", "status")] == [
        "> [!properties]- Properties\n> fields: wheat, rye",
        "burnt, sold",
    ]


def test_an_open_note_gains_no_name_and_no_picture_of_a_secret_one(table):
    vault = {
        "Open/Inn.md": "![[map.png]] [[The stranger]] and [him](../Secret/Xyzzy.md)",
        "Open/map.png": picture(size=(8, 8)),
        "Secret/Xyzzy.md": '---\nsecret: true\nalias: The stranger\n---\n![](map.png "Lair")',
        "Secret/map.png": picture(size=(9, 9)),
        "Secret/xyzzy plan.png": picture(),
    }
    table.play("import-cards", seat="GM", markdown=zipped(vault), secret=False)
    assert [open_picture(table.picture(name)).width for name in ("Inn", "Xyzzy")] == [8, 9]
    assert "xyzzy" not in all_received(table, "Ana").lower()


def test_an_emoji_as_json_writes_it_is_read(table):
    table.play("import-cards", markdown='---\ntitle: "\\ud83d\\ude00"\nalias: "\\ud800"\n---\n')
    assert list(cards(table)) == ["😀"]


def test_front_matter_with_aliases_is_not_unfolded(table):
    doubled = "\n".join(f"k{n + 1}: &k{n + 1} [*k{n}, *k{n}]" for n in range(40))
    table.play("import-cards", markdown=f"---\nk0: &k0 [x]\n{doubled}\n---\n# Inn\nA bar")
    assert len(table.card("Inn")["text"]) < 2_000

"""Vaults as people keep them, and our own export coming back."""

import zipfile
from io import BytesIO
from itertools import permutations

import pytest

from aethertable import Table
from aethertable.engine.model.links import Links
from aethertable.features.cards.records import Card
from tests.support.samples.pictures import open_picture, picture
from tests.support.samples.zips import zipped
from tests.support.tables import all_received, cards, parts, refused, story_text


def imported(files, **options):
    table = Table("open", player="GM")
    table.play("import-cards", markdown=zipped(files), **options)
    return table


def rolled(table, card, dice, /, **options):
    (outcome,) = parts(table.play("roll-table", card=card, dice=dice, **options), "outcome")
    return outcome["text"]


def warnings_of(files):
    return Table("open", player="GM").preview("import-cards", markdown=zipped(files))["warnings"]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("[x](Three%20laws)", "[[Three laws|x]]"),
        ("[x](<Rules/three LAWS.md>)", "[[Rules/three LAWS.md|x]]"),
        (
            "[x](Vault/Rules/Three%20laws.md#First%20law)",
            "[[Vault/Rules/Three laws.md#First law|x]]",
        ),
        ("Pasted\x01 from\fa PDF", "Pasted from\na PDF"),
        ("[x](Unwritten.md) [y](#top)", "[[Unwritten.md|x]] [[#top|y]]"),
        ("[x](https://example.org/a.md) `[y](b.md)`", "[x](https://example.org/a.md) `[y](b.md)`"),
        ("|a|b|\n|-|-|\n|[x](Three%20laws.md)|2|", "|a|b|\n|-|-|\n|[[Three laws.md\\|x]]|2|"),
        ('<b>Bold </b><font color="red">red</font>\n\n<hr>', "**Bold** red\n\n***"),
        (
            "---\nrank:\n  army: 3\nfoes:\n  - Rat\n  - Bat\n---\n",
            "> rank: army: 3\n> foes: Rat, Bat",
        ),
    ],
)
def test_a_note_is_put_in_the_markdown_of_a_card(written, text):
    table = imported({"Note.md": written, "Rules/Three laws.md": "# First law"})
    assert table.card("Note")["text"].endswith(text)


def test_in_a_vault_a_notes_name_is_its_files():
    table = imported({f"Duke {name}.md": "---\ntitle: Duke\n---\nProud" for name in ("Al", "Bram")})
    assert list(cards(table)) == ["Duke Al", "Duke Bram"]


def test_a_long_note_is_split_by_its_headings_and_its_links_still_roll():
    def oracle(number):
        rows = "".join(f"| {n} | Omen {number}.{n} {'word ' * 9} |\n" for n in range(1, 21))
        return f"## Oracle {number}\n| d20 | Omen |\n|-|-|\n{rows}^omen-{number}\n\n"

    files = {
        "Oracles.md": "[[#Oracle 79]]\n\n" + "".join(map(oracle, range(80))),
        "Road.md": "|d2|X|\n|-|-|\n|1|`dice: [[Oracles^omen-0]]`|\n|2|[a](Oracles.md#Oracle%2079)|",
    }
    assert warnings_of(files) == ["A note that is longer than a card comes in as several: Oracles."]
    table = imported(files)
    pieces = [table.card(name) for name in ("Oracles", "Oracles (2)", "Oracles (3)")]
    assert [each for piece in pieces for each in piece["tables"]] == [
        f"Oracle {n}" for n in range(80)
    ]
    assert pieces[0]["text"].startswith("[[Oracles (3)#Oracle 79|Oracle 79]]")
    assert pieces[0]["text"].endswith("Continued in [[Oracles (2)]].")
    assert rolled(table, "Oracles", [3], table="Oracle 79").startswith("Omen 79.3 ")
    assert rolled(table, "Road", [1, 7]).startswith("Omen 0.7 ")
    assert rolled(table, "Road", [2, 7]).startswith("Omen 79.7 ")


def test_a_long_note_with_no_headings_loses_no_word():
    text = " ".join(f"w{n}" for n in range(20_000))
    table = imported({"Log.md": text})
    held = " ".join(table.card(name)["text"].partition("\n")[0] for name in cards(table))
    assert held == text and len(cards(table)) == 3


def test_a_level_table_stays_a_note_and_a_chapter_keeps_its_kind_and_its_table():
    levels = "| Level | Hit dice | Gains |\n|-|-|-|\n| 1 | 1d8 | Rage |\n| 2 | 2d8 | Dash |"
    chapter = "Long prose. " * 300 + "\n\n| d2 | Rumour |\n|-|-|\n| 1 | War |\n| 2 | Plague |"
    table = imported({"Berserker.md": levels, "Places/Port.md": chapter})
    assert [each["kind"] for each in cards(table).values()] == ["note", "place"]
    assert table.card("Berserker")["tables"] == [] and rolled(table, "Port", [2]) == "Plague"


@pytest.mark.parametrize("encoding", ["cp850", "utf-8"])
def test_a_zip_whose_names_are_not_marked_is_read(encoding):
    name = "Café.md".encode(encoding)
    data = zipped({"x" * len(name): "Open late"}).replace(b"x" * len(name), name)
    table = Table("open", player="GM")
    table.play("import-cards", markdown=data)
    assert list(cards(table)) == ["Café"]


def test_whatever_cannot_come_as_it_is_is_named():
    files = {f"Maps/{n}.svg": "<svg/>" for n in range(20)} | {
        "Index.md": "```dataview\nLIST\n```\n<iframe src=x>",
        "Gap.md": "|d4|X|\n|-|-|\n|1|A|\n|4|B|",
    }
    svg, html, query, gap = warnings_of(files)
    assert all(f"“{n}.svg”" in svg for n in range(20))
    assert (html, query) == (
        "HTML is shown as it was typed: Index.",
        "A dataview block is shown as code: Index.",
    )
    assert gap.startswith("Gap cannot be rolled until it is mended. There is a gap")


@pytest.mark.parametrize(
    "text",
    [
        'd4,Find\r\n1-3,Key\r\n4,"Map, torn"\r\n',
        "\ufeffFinds by the road;\n;\nRoll;Find\n1-3;Key\n4;Map, torn\n",
        '1,Key\n2,Key\n3.0,Key\n4,"Map, torn"',
        ',From,To,Find\n,1,3,Key\n,4,4,"Map, torn"',
        "Find\tRoll\nKey\t1-3\nMap, torn\t4",
        "Finds\nKey\nKey\nKey\nMap, torn",
        "Key\nKey\nKey\nMap, torn",
    ],
)
def test_a_csv_file_is_a_table(text):
    table = Table("open", player="GM")
    table.play("import-cards", markdown={"name": "Finds.csv", "text": text})
    assert [rolled(table, "Finds", [face]) for face in (1, 3, 4)] == ["Key", "Key", "Map, torn"]


def test_a_csv_file_whose_first_row_may_be_headings_is_asked_about():
    table = Table("open", player="GM")
    table.play(
        "import-cards", markdown={"name": "T.csv", "text": "Ash,tall\nElm,old\nOak,wide\nYew,dark"}
    )
    with refused(table, "bad-table", "two ways"):
        table.play("roll-table", card="T")


@pytest.fixture
def campaign():
    table = Table("open", player="GM")
    table.join("Ana"), table.join("Ben")
    table.play("create-character", seat="Ana", name="Vex")
    table.play("set-picture", seat="Ana", on="Vex", picture=picture(size=(7, 7)))
    table.play("write-field", seat="Ana", on="Vex", name="Vow", text="zqAna1", secret=True)
    table.play(
        "write-field", seat="GM", on="Vex", name="Doom", text="zqGM1", secret=True, stand_in=True
    )
    table.play("write-card", seat="GM", name="Inn", text="Warm", secret_text="zqGM2")
    table.play("edit-card", seat="Ana", card="Inn", secret_text="zqAna2")
    table.play("edit-card", seat="Ben", card="Inn", secret_text="zqBen1 %% odd")
    table.play("write-card", seat="GM", name="Letter", text="zqBen2", secret=True)
    table.play("show-card", seat="GM", card="Letter", to="Ben")
    table.play(
        "write-card", seat="GM", name="Trees", kind="table", text="A\n\nB\nC\nD", reading="lines"
    )
    table.play("scene", seat="GM", name="At the gate")
    table.play("note", seat="Ana", text="We met at [[Inn]], 100%% <b>sure</b>.")
    table.play("note", seat="Ana", text="zqAna3", secret=True)
    return table


def with_the_same_players(*names):
    table = Table("open", player="GM")
    for name in names:
        table.join(name)
    return table


def test_our_own_export_comes_back_with_its_journal_characters_and_secrets(campaign):
    there = campaign
    for _ in range(2):
        file, there = there.export_notebook(secrets=True), with_the_same_players("Ana", "Ben")
        there.play("import-cards", seat="GM", markdown=file)
        for player in ("Ana", "Ben"):
            got = all_received(there, player)
            marks = ("zqAna1", "zqAna2", "zqAna3", "zqBen1", "zqBen2", "zqGM1", "zqGM2")
            assert [mark for mark in marks if mark in got] == [m for m in marks if player in m]
        assert there.view()["characters"][0]["player"] == "Ana"
        assert open_picture(there.picture("Vex")).size == (7, 7)
        assert there.card("Inn", "Ben")["secret_text"] == "zqBen1 %% odd"
        assert rolled(there, "Trees", [1]) == "A"
        assert [each["text"] for each in there.log("Ben")[-2]["story"][-3:]] == [
            *("At the gate", "Ana notes:"),
            "We met at [[Inn]], 100%% <b>sure</b>.",
        ]


def test_the_preview_names_what_will_not_come_back_as_it_was(campaign):
    file, there = campaign.export_notebook(secrets=True), with_the_same_players("Ana")
    said = " ".join(there.preview("import-cards", seat="GM", markdown=file)["warnings"])
    assert "you will keep what was theirs: Ben." in said and "Only its words come back" in said
    there.play("import-cards", seat="GM", markdown=file)
    assert "From Ben:\nzqBen1" in there.card("Inn")["secret_text"]
    assert "zqBen" not in all_received(there, "Ana")
    with refused(there, "no-change", "here already|Already here"):
        there.play("import-cards", seat="GM", markdown=file)

    elsewhere = Table("hoist", player="GM")
    assert "These come as cards: Vex." in str(elsewhere.preview("import-cards", markdown=file))


def test_the_version_to_share_hides_no_secret_in_its_comments(campaign):
    archive = zipfile.ZipFile(BytesIO(campaign.export_notebook()))
    assert not any(
        b"zq" in archive.read(name) for name in archive.namelist() if name.endswith("md")
    )


def changed_in(file, name, change):
    archive = zipfile.ZipFile(BytesIO(file))
    files = {each: archive.read(each) for each in archive.namelist()}
    return zipped(files | {name: change(files[name].decode())})


@pytest.mark.parametrize(
    "hidden",
    [
        '<span style="display: none">zq</span>',
        "<p hidden>zq</p>",
        '<div class="note secret"><div>Who</div>\nzq</div>',
    ],
)
def test_hidden_html_is_a_secret(hidden):
    card = imported({"Inn.md": f"Warm {hidden} ale"}, secret=False).card("Inn")
    assert card["text"] == "Warm  ale" and "zq" in card["secret_text"]


def test_front_matter_loses_nothing_that_it_repeats_or_nests():
    table = imported(
        {
            "A.md": "---\nsecret: true\nSecret: false\n---\nzq",
            "B.md": "---\nsecret_text: one\nsecret_text: [two, {three: four}]\n---\nx",
            "C.md": "---\nportrait: A tall man\n---\nx",
        },
        secret=False,
    )
    assert table.card("A")["secret"]
    assert table.card("B")["secret_text"] == "one\n\ntwo\n\nthree: four"
    assert table.card("C")["text"].endswith("> portrait: A tall man")


def test_a_note_whose_links_grow_past_a_card_is_split_and_its_code_is_left_alone():
    files = {
        "The Grand Duke of Aldric.md": "---\naliases: [al]\n---\n`[[al]]`",
        "Log.md": "[[al]] words " * 3_500,
    }
    table = imported(files)
    assert table.card("The Grand Duke of Aldric")["text"].startswith("`[[al]]`")
    texts = [table.card(name)["text"] for name in cards(table) if name.startswith("Log")]
    assert "".join(texts).count("[[The Grand Duke of Aldric|al]]") == 3_500


def test_namesakes_come_back_with_their_names_and_a_disguised_link_stays_disguised():
    table = with_the_same_players("Ana", "Ben")
    table.play("write-card", seat="GM", name="Duke", text="zq", secret=True)
    table.play("write-card", seat="GM", name="Inn", text="[[Duke|A stranger]] sits.")
    table.play("write-card", seat="Ana", name="Duke", text="Seems nice")
    for player in ("Ana", "Ben"):
        table.play("write-card", seat=player, name="Diary", text=player, secret=True)
    file, there = table.export_notebook(secrets=True), with_the_same_players("Ana", "Ben")
    there.play("import-cards", seat="GM", markdown=file)
    assert there.card("Inn", "Ana")["text"] == "A stranger sits."
    assert there.card("Inn")["text"] == "[[Duke|A stranger]] sits."
    assert [there.card("Diary", player)["text"] for player in ("Ana", "Ben")] == ["Ana", "Ben"]
    for each in (table, there):
        with refused(each, "no-change", "all here already"):
            each.play("import-cards", seat="GM", markdown=file)


@pytest.mark.parametrize(("was", "now"), list(permutations(("Baron", "open", "secret"), 2)))
def test_an_update_follows_a_link_that_changed_only_its_target(was, now):
    """The notebook has an open Duke and a secret one."""

    def notebook(target):
        table = with_the_same_players("Ana")
        table.play("write-card", seat="GM", name="Baron", text="Baron")
        for seat, text in (("GM", "secret"), ("Ana", "open")):
            table.play("write-card", seat=seat, name="Duke", text=text, secret=text == "secret")
            if target == text:
                table.play("write-card", seat=seat, name="Inn", text="[[Duke|A stranger]] sits.")
        if target == "Baron":
            table.play("write-card", seat="GM", name="Inn", text="[[Baron|A stranger]] sits.")
        return table

    table, file = notebook(was), notebook(now).export_notebook(secrets=True)
    table.play("import-cards", seat="GM", markdown=file, existing="update")
    state = table._table.state
    (inn,) = (card for card in state.all(Card) if card.name == "Inn")
    assert [sheet.text for sheet in Links(state).targets(inn.text, None).values()] == [now]
    seen_by_ana = table.card("Inn", "Ana")["text"]
    assert (seen_by_ana == "A stranger sits.") == (now == "secret")
    with refused(table, "no-change", "all here already"):
        table.play("import-cards", seat="GM", markdown=file, existing="update")


def test_a_secret_part_cannot_name_its_own_owner():
    table, there = with_the_same_players("Ana"), with_the_same_players("Ana")
    for name, text in (("Inn", "zq"), ("Odd", "zq %%")):
        table.play("write-card", name=name, secret_text=f"Secret part of Ana\n{text}")
    there.play("import-cards", seat="GM", markdown=table.export_notebook(secrets=True))
    assert "zq" not in all_received(there, "Ana")
    assert there.card("Odd")["secret_text"] == "Secret part of Ana\nzq %%"


def test_a_character_who_comes_as_a_card_shows_no_secret_field(campaign):
    there = Table("hoist", player="GM")
    there.join("Cy")
    file = campaign.export_notebook(secrets=True)
    there.play("import-cards", seat="GM", markdown=file, secret=False)
    assert "zqGM1" in there.card("Vex")["secret_text"] and "zq" not in all_received(there, "Cy")


@pytest.mark.parametrize(
    "change", [lambda x: x + "Orphan", lambda x: x.replace("%%a", "Orphan\n%%a")]
)
def test_what_is_written_in_an_exported_characters_note_is_kept(campaign, change):
    file = changed_in(campaign.export_notebook(secrets=True), "Characters/Vex.md", change)
    there = with_the_same_players("Ana", "Ben")
    there.play("import-cards", seat="GM", markdown=file)
    assert there.view()["characters"][0]["name"] == "Vex"
    assert there.card("Vex (notes)")["secret"] and "Orphan" in there.card("Vex (notes)")["text"]


def test_an_update_takes_a_new_picture_and_reading_and_names_what_stays(campaign):
    campaign.play("set-picture", seat="GM", on="Inn", picture=picture(size=(5, 5)))
    there = with_the_same_players("Ana", "Ben")
    there.play("import-cards", seat="GM", markdown=campaign.export_notebook(secrets=True))
    campaign.play("set-picture", seat="GM", on="Inn", picture=picture(size=(9, 9)))
    campaign.play("edit-card", seat="Ana", card="Inn", secret_text="Changed")
    campaign.play("edit-card", seat="GM", card="Trees", reading="prose")
    file = campaign.export_notebook(secrets=True)
    with refused(campaign, "no-change", "all here already"):
        campaign.play("import-cards", seat="GM", markdown=file)
    entry = there.play("import-cards", seat="GM", markdown=file, existing="update")
    assert "The players' secret parts of these stay as they are: Inn." in story_text(entry)
    assert open_picture(there.picture("Inn")).size == (9, 9) and rolled(there, "Trees", [1]) == "B"


def test_a_card_of_the_same_name_does_not_keep_a_journal_out():
    table, there = Table("open"), Table("open")
    table.play("write-card", name="Inn", text="Warm")
    table.play("note", text="We met.")
    there.play("write-card", name="Inn", text="Cold")
    assert "We met." in story_text(there.play("import-cards", markdown=table.export_notebook()))

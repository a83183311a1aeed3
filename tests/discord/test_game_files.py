"""Opening a table from a file, changing its rules, and reading them."""

from aethertable.games import KEYS
from tests.support.discord.objects import ATTACH
from tests.support.samples.game_files import BLANKS, LAMPLIGHTERS, game_file

WITH_LUCK = LAMPLIGHTERS + '[character.More]\nLuck = { kind = "counter" }\n'


def test_every_shipped_game_is_offered_with_the_four_first(discord, bot):
    (table,) = (each for each in discord.rest.commands if each["name"] == "table")
    offered = [each["value"] for each in table["options"][0]["options"][0]["choices"]]
    assert offered[:4] == ["wands", "hoist", "jacks", "seacat"] and set(offered) == set(KEYS)


def test_a_bad_file_gets_every_mistake_and_opens_no_table(discord, bot):
    ana = discord.person("Ana")

    def reply_to(file):
        return ana.command("table open-file", file=file, name="Night").text

    fields = "".join(f'F{n} = {{ kind = "{"@everyone" * 9}" }}\n' for n in range(90))
    assert "90 mistakes" in reply_to(game_file(f"[character.All]\n{fields}"))
    ana.sees("Line 94:")
    told = "\n".join(each.text for each in ana.screen)
    assert all(f"Line {line}:" in told for line in range(5, 95))

    assert "Line 2 of “game.toml” is not UTF-8" in reply_to(b"format = 1\ntitle = '\xe9'")
    assert "more than 200,000 characters" in reply_to(b"#" * 800_001)
    assert "is empty" in reply_to("")
    lost = ana.typed("table open-file", file=LAMPLIGHTERS, name="Night")
    discord.rest.attached.clear()
    assert "attach it again" in ana.send(lost).message.text
    assert bot.logs.heads() == []


def test_new_rules_are_previewed_applied_fetched_and_undone(discord, party):
    ana, ben, _ = party(LAMPLIGHTERS)
    assert "Our own." in ben.finds("Take a seat to play").text
    assert "Attach Files" in ben.command("game").text
    discord.channel.permissions |= ATTACH

    assert "Warden" in ben.command("change-rules", file=WITH_LUCK).text
    broken = ana.command("change-rules", file=LAMPLIGHTERS.replace("@Knack +", "@Knock +"))
    assert "Line 27:" in broken.text and broken.labels == []

    ben.command("do", move="create-character")
    ben.press("Fill in")
    ben.fill(name="Wick")
    preview = ana.command("change-rules", file=WITH_LUCK)
    assert "New field: Luck" in preview.text
    assert ben.command("game").files == [LAMPLIGHTERS.encode()]
    ana.press("Apply", preview)
    assert "New field: Luck" in ben.sees("The rules have changed").text
    assert ben.command("game").files == [WITH_LUCK.encode()]
    assert "Luck" in ben.command("sheet").text
    ana.command("undo")
    assert "The rules have changed" in ben.sees("Removed field: Luck").text
    assert "Removed field: Luck" in ben.command("recap").text
    assert ben.command("game").files == [LAMPLIGHTERS.encode()]


def test_the_rules_and_the_credit_are_the_tables_own(discord, party):
    ana, ben, _ = party("wands")
    discord.channel.permissions |= ATTACH
    assert b'core = "wands"' in ana.command("game").files[0]
    reference = (
        '[reference.Tea]\nruling = ["Tea is *free*."]\ntable = [["Cups", "Mood"], ["2", "Calm"]]'
    )
    ana.command("change-rules", file=game_file(reference, 'extends = "wands"\ncredit = "By Ana"'))
    ana.press("Apply")
    assert "By Ana" in ben.command("rules").text
    ben.press("Tea")
    assert "2 Calm" in ben.sees("Tea is *free*. (ruling)").text
    assert ben.suggestions("rules", topic="te")["Tea"] == "tea"
    assert "(printed)" in ben.command("rules", topic="stress").text
    assert "did you mean Tea?" in ben.command("rules", topic="teaa").text


def test_the_gm_fills_in_a_blank_from_the_rules(discord, party):
    ana, ben, _ = party("open")
    ana.command("change-rules", file=BLANKS)
    ana.press("Apply")
    assert ben.command("rules", topic="resist").labels == []
    ana.command("rules", topic="resist")
    ana.press("Fill in Resisting")
    ana.press("Fill in")
    ana.fill(cost="3")
    ana.press("Save")
    assert "Resisting costs 3 Strain." in ben.command("rules", topic="resist").text


def test_a_pasted_file_is_previewed_too(party):
    ana, _, _ = party("open")
    form = ana.command("do", move="change-rules")
    ana.press("Fill in")
    ana.fill(file=LAMPLIGHTERS)
    assert "New moves: Slip past and Trip" in form.text
    assert "no topic" in ana.command("rules", topic="trip").text
    ana.press("Apply", form)
    ana.sees("changes the rules")


def test_a_table_is_saved_as_a_game(discord, party):
    ana, ben, _ = party(LAMPLIGHTERS)
    assert "--from-sheets" in ben.command("save-game").text
    discord.channel.permissions |= ATTACH
    ana.command("do", move="add-counter")
    ana.press("Fill in")
    ana.fill(name="*Petrol*")
    ana.press("Start")
    reply = ben.command("save-game", title="Ours")
    assert "The table: *Petrol*." in reply.text and b'title = "Ours"' in reply.files[0]

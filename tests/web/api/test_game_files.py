import jsonschema_rs
import pytest

from aethertable.games import KEYS
from aethertable.rulesets.limits import MOST_CHARACTERS
from aethertable.web.api.openapi import description
from tests.support.samples.game_files import LAMPLIGHTERS, game_file
from tests.support.servers.web import refusal

TWO_MISTAKES = LAMPLIGHTERS.replace('"rating"', '"ratng"', 1).replace("2d6 + @Knack", "2d6 + @Nack")


def line_of(words):
    return TWO_MISTAKES[: TWO_MISTAKES.index(words)].count("\n") + 1


def opening(site, **body):
    return site.request("POST", "/api/tables", json={"name": "Night", "player": "Ana"} | body)


def test_a_table_opens_from_a_file_alone(site):
    ana = site.open(None, game_file=LAMPLIGHTERS, example=True)
    ana.play("create-character", name="Tam", legs=2)
    entry = ana.play("slip-past", character="Tam", knack="Legs", dice=[4, 4])
    assert "Clean away" in str(entry["story"])


def test_a_refusal_has_every_mistake_as_data(site):
    reply = opening(site, game_file=TWO_MISTAKES)
    assert refusal(reply) == (400, "bad-game")
    mistakes = {each["line"]: each["message"] for each in reply.json()["mistakes"]}
    assert "ratng" in mistakes[line_of("ratng")]
    assert "Nack" in mistakes[line_of("@Nack")]
    assert site.context.host.logs.heads() == []


def test_a_file_is_text_within_its_limit(site):
    assert refusal(opening(site, game_file=7)) == (400, "invalid")
    assert "is empty" in opening(site, game_file="").json()["message"]
    assert "at most" in opening(site, game_file="#" * (MOST_CHARACTERS + 1)).json()["message"]


def test_a_check_opens_no_table(site):
    def check(text):
        return site.request("POST", "/api/checks", json={"game_file": text}).json()

    assert check(LAMPLIGHTERS) == {"ok": True, "mistakes": [], "title": "Lamplighters"}
    assert line_of("ratng") in [each["line"] for each in check(TWO_MISTAKES)["mistakes"]]
    assert site.context.host.logs.heads() == []


def test_a_server_with_a_key_reads_no_strangers_file(site):
    site.context.key = "sesame"
    reply = site.request("POST", "/api/checks", json={"game_file": TWO_MISTAKES})
    assert refusal(reply) == refusal(opening(site, game_file=TWO_MISTAKES)) == (403, "bad-key")


def test_each_listed_game_has_a_file_that_opens_a_table(site):
    games = site.request("GET", "/api/games").json()["games"]
    assert [each["key"] for each in games] == list(KEYS)
    for each in games:
        text = site.request("GET", f"/api/games/{each['key']}/game-file").text
        assert site.open(None, game_file=text).view()["game"] == each["key"]


def test_the_file_and_the_moves_follow_the_rules(site):
    ana = site.open("open")
    ben = ana.join("Ben")
    assert "slip-past" not in ben.get("/moves").json()["moves"]
    ana.play("change-rules", file=LAMPLIGHTERS)
    assert ben.get("/game-file").text == LAMPLIGHTERS
    assert (ben.view()["game"], ben.view()["title"]) == ("open", "Lamplighters")
    schema = ben.get("/moves").json()["moves"]["slip-past"]
    assert schema["properties"]["knack"]["enum"] == ["legs", "hush"]
    assert schema["required"] == ["move", "knack"]
    assert refusal(ana.using("").get("/game-file")) == (401, "unauthorised")


def test_a_view_has_the_tables_fields_except_for_secrets(site):
    fields = """[table.Inn]
    Sign = { kind = "text", start = "The Owl" }
    Guests = { kind = "list", lines = ["Orlo"] }
    Plot = { kind = "text", start = "Poison", secret = true }"""
    ben = site.open(game_file=game_file(fields)).join("Ben")
    values = {each["name"]: each["value"] for each in ben.view()["fields"]}
    assert values == {"Sign": "The Owl", "Guests": ["Orlo"]}


@pytest.mark.parametrize("extends", ["open", "wands"])
def test_the_openapi_describes_a_table_of_a_file(site, extends):
    text = LAMPLIGHTERS.replace('"open"', f'"{extends}"').replace('gm = "Warden"', "")
    ana = site.open(game_file=text, example=True)
    move = {"move": "write-card", "name": "Bob", "kind": "watchman"}
    ana.play(**move)
    for name, value in (("Move", move), ("View", ana.view())):
        schema = {"$ref": f"#/components/schemas/{name}", "components": description()["components"]}
        jsonschema_rs.validate(schema, value)


def test_any_seat_saves_the_table_as_a_game(site):
    ana = site.open("open")
    ben = ana.join("Ben")
    ana.play("add-counter", name="<b>Petrol")
    ana.play("add-counter", name="Doom", secret=True)
    saved = ana.get("/saved-game", title="Road Trip").json()
    assert saved["included"] == ["The table: <b>Petrol."] and "Doom" not in str(saved)
    sent = ben.get("/saved-game.toml", title="Road Trip")
    assert (
        sent.text == saved["game_file"] and "Road-Trip.toml" in sent.headers["content-disposition"]
    )
    assert refusal(ben.get("/saved-game", title="x" * 81))[1] == "invalid"
    assert refusal(ana.using("").get("/saved-game")) == (401, "unauthorised")

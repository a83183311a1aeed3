import html
import re
from io import BytesIO
from zipfile import ZipFile

import httpx
import pytest

from aethertable.games import GAMES
from aethertable.web.network import ServerAddresses, addresses_of
from tests.support.servers.web import messages_until
from tests.support.tables import parts

MARKUP = "<img src=x> [red]Ж🌲 *a*"


def everything(seat):
    replies = [seat.get(path) for path in ("", "/log", "/export", "/journal")]
    replies += [
        seat.page(path) for path in ("", "/journal", "/statistics", "/paper", "/saved-game")
    ]
    return [reply.raise_for_status().text for reply in replies]


def test_a_secret_is_nowhere_until_it_is_revealed(site):
    gm = site.open("jacks", "GM")
    ana = gm.join("Ana")
    with ana.live() as stream, ana.live("html=1") as page:
        note = gm.play("note", text="The traitor", secret=True)
        roll = gm.play("free-roll", expression="1d777 traitor", secret=True)
        gm.play("add-clock", name="The traitor's plan", secret=True)
        gm.play("chat", text="Done")
        streamed = str([messages_until(stream, "Done"), messages_until(page, "Done")])
    assert not any(re.search("traitor|d777", text) for text in (streamed, *everything(ana)))
    assert "d777" in gm.page("/statistics").text
    for entry in (note, roll):
        gm.play("reveal", entry=entry["seq"])
    assert "The traitor" in ana.get("/journal", secrets="true").text
    assert "d777" in ana.page("/statistics").text


@pytest.mark.parametrize("game", GAMES)
def test_names_are_shown_as_typed(server, game):
    ana = server.open(game, MARKUP, MARKUP, example=True)
    ana.play("correct", character=ana.view()["characters"][0]["name"], name=MARKUP)
    ana.play("note", text=MARKUP)
    pages = [ana.page(path).text for path in ("", "/journal", "/paper")]
    pages.append(server.request("GET", f"/join/{ana.table}/{ana.invite}").text)
    for page in pages:
        assert "<img src=x>" not in page
        assert MARKUP in html.unescape(page)


def test_pages_carry_a_strict_policy_and_name_no_other_site(site):
    ana = site.open(example=True)
    paths = ("/", "/lab", "/new/wands", "/nowhere", *(f"/rules/{game}" for game in GAMES))
    for reply in (ana.page(), *(site.request("GET", path) for path in paths)):
        policy = reply.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        assert not re.search(r'(src|href)="(https?:)?//', reply.text)


def test_an_invite_carries_the_lan_address_when_the_host_browses_localhost():
    interfaces = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "192.168.1.20")]
    reach = addresses_of("0.0.0.0", 8765, interfaces)
    assert reach.address_for("http://localhost:8765/") == "http://192.168.1.20:8765"
    assert addresses_of("127.0.0.1", 8765, interfaces) == ServerAddresses(
        "http://127.0.0.1:8765", None
    )


def test_a_lab_address_reproduces_its_page_and_its_files(site, cli):
    query = {"game": "wands", "move": "roll", "pool": "0..3"}
    assert "30.6%" in site.request("GET", "/lab", params=query).text
    as_json = site.request("GET", "/lab", params=query | {"format": "json"}).json()
    assert as_json == cli("odds", "wands", "roll", "--pool", "0..3", "--json")


def test_the_lab_offers_a_labelled_simulation_past_its_budget(site):
    assert "simulate=yes" in site.request("GET", "/lab", params={"roll": "30d100!"}).text
    assert (
        "Simulated"
        in site.request("GET", "/lab", params={"roll": "30d100!", "simulate": "yes"}).text
    )


def test_a_long_study_shows_progress_and_a_table_plays_on(site, monkeypatch):
    monkeypatch.setattr("aethertable.web.pages.lab.MOST_SECONDS", 600)
    ana, study = site.open(), {"game": "wands", "move": "career", "heists": "1..12"}
    with httpx.stream(
        "GET", f"{site.url}/lab", params=study, trust_env=False, timeout=600
    ) as reply:
        chunks = reply.iter_text()
        assert "Goes on" not in next(chunk for chunk in chunks if "<progress" in chunk)
        assert ana.play("chat", text="Still here")["seq"] == 3
        assert "Goes on" in "".join(chunks)


def test_the_journal_page_is_the_version_to_share_until_secrets_are_chosen(site):
    gm = site.open("hoist", "GM")
    assert "your secrets" not in gm.page("/journal").text
    gm.play("note", text="The traitor", secret=True)
    shared = gm.page("/journal").text
    assert "traitor" not in shared and "secrets=true" in shared
    assert "traitor" in gm.page("/journal?secrets=true").text


def test_the_api_gives_the_version_to_share_unless_it_is_asked_for_secrets(site):
    gm = site.open("open")
    gm.play("create-character", name="Vex")
    gm.play("write-field", on="Vex", name="Fate", text="Xyzzy", secret=True)
    gm.play("note", text="Xyzzy", secret=True)

    def read(path, **query):
        data = gm.get(path, **query).content
        if path == "/notebook":
            data = ZipFile(BytesIO(data)).read("Journal.md")
        return data.decode()

    for path in ("/journal", "/notebook", "/characters/Vex"):
        assert "Xyzzy" not in read(path) and "secrets are left out" in read(path)
        assert "Xyzzy" in read(path, secrets="true")


def test_export_import_and_delete_say_when_secrets_are_left_out(server, cli, tmp_path):
    ana = server.open()
    ben = ana.join("Ben")

    def warned(seat):
        dialogs = (f"{seat.page().url.path}/{name}" for name in ("menu", "deletion"))
        return ["leaves out" in seat.request("POST", path).text for path in dialogs]

    assert warned(ana) == [False, False]
    ben.play("note", text="Mine alone", secret=True)
    assert (warned(ana), warned(ben)) == ([True, True], [False, False])
    for seat, complete in ((ana, False), (ben, True)):
        made = server.request("POST", "/api/imports", content=seat.get("/export").content).json()
        assert made["complete"] is complete
        again = cli("export", made["table"], tmp_path / made["table"], "--json")
        assert again["complete"] is complete
    file = tmp_path / "night.json"
    assert "left out" in cli("export", ana.table, file, "--as", "Ana")
    assert "left out" in cli("import", file)
    assert "left out" not in cli("export", ana.table, file, "--force") + cli("import", file)


def test_a_note_of_blank_lines_and_a_roll_of_many_rerolls_make_short_pages(site):
    ana = site.open()
    ana.play("note", text="a" + "\n" * 19_990 + "  - b")
    assert "> \\- b" in ana.get("/journal").text
    (roll,) = parts(ana.play("free-roll", expression="1000d50rr<50"), "roll")
    for page in (ana.page(), ana.page("/journal")):
        assert f"and {len(roll['faces']) - 300:,} more" in page.text
        assert len(page.content) < 100_000


@pytest.mark.parametrize("other", ["home", "ztks5ymnxv", "bridge100"])
def test_an_invite_carries_the_default_routes_address_and_the_others_are_listed(other):
    interfaces = [("lo", "127.0.0.1"), (other, "192.168.64.1"), ("en0", "10.0.0.7")]
    reach = addresses_of("0.0.0.0", 8765, interfaces, routed="10.0.0.7")
    assert (reach.shared, reach.others) == ("http://10.0.0.7:8765", ("http://192.168.64.1:8765",))

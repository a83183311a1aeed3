import html
import json
import re

import pytest

from aethertable.present.workshop.starters import starter_text
from aethertable.rulesets.shipped import shipped_text
from aethertable.web.rate_limits import RateLimit
from tests.support.samples.game_files import EVERY_WORD
from tests.support.servers.web import in_thread, refusal

KEY = "open sesame"
UNDER, POST = starter_text("roll-under"), shipped_text("night-post")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The tests share a server, since its worker process is slow to start."""
    with in_thread(str(tmp_path_factory.mktemp("workshop") / "tables.sqlite"), KEY) as client:
        yield client


def ask(site, job, key=KEY, **body):
    return site.request("POST", f"/workshop/{job}", {"Aethertable-Key": key}, json=body)


def at_table(seat, path, **body):
    return seat.request("POST", seat.page().url.path + path, json=body)


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page)).split())


def text_in(page):
    return html.unescape(re.search('data-text="([^"]*)"', page.text)[1])


def test_the_front_page_leads_to_every_start(site):
    assert 'href="workshop">Make a game' in site.request("GET", "/").text
    starts = re.findall(r'href="(workshop\?from=.+?)"', site.request("GET", "/workshop").text)
    texts = [text_in(site.request("GET", f"/{each}")) for each in starts]
    assert {UNDER, POST} < set(texts)
    assert site.request("GET", "/workshop?from=chess").status_code == 404


def test_the_front_page_lists_the_games_with_a_core_first(site):
    first, more = site.request("GET", "/").text.split("<h2>More games")
    assert ("new/wands" in first, "new/blades" in more) == (True, True)


def test_an_edit_gives_the_new_text_and_its_page(site):
    edit = {"id": "moves/_add", "typed": ["Haggle", "Offer a choice, with no dice"]}
    reply = ask(site, "forms", text=UNDER, page="moves", edit=edit).json()
    assert (reply["page"], reply["mistakes"]) == ("moves.1", [])
    assert reply["text"].split("\n")[reply["line"] - 1] == "[moves.Haggle]"
    assert "The question “Haggle”" in words(reply["html"])
    assert f'<textarea id="{reply["focus"]}"' in reply["html"]
    assert 'value="The second way"' in reply["html"]


def test_a_mistake_names_its_box_by_its_label(site):
    text = UNDER.replace("start = 10", "start = 30", 1)
    assert "“Starts at” must be" in words(ask(site, "forms", text=text).json()["html"])


def test_a_mistake_is_shown_at_its_line_and_beside_its_control(site):
    text = UNDER.replace('"1d20"', '"1d20 + @Luck"')
    reply = ask(site, "forms", text=text, page="moves.0").json()
    (mistake,) = reply["mistakes"]
    assert "@Luck" in text.split("\n")[mistake["line"] - 1]
    assert re.search('id="moves.0.dice.0/is/faults"><p>[^<]*Luck', reply["html"])
    assert 'aria-describedby="moves.0.dice.0/is/faults"' in reply["html"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "format = ",
        "moves = 3\ncharacter = [1]\nguide = 'x'\ncreation.rules = [[]]",
        "[moves.A]\nlike = 'A'\ndice = 'x'\noptions.B = {kind = [], choices = 1}\noutcomes = [1]",
    ],
)
def test_any_text_gets_its_mistakes(site, text):
    for page in ("game", "character", "moves.0", "guide", "creation-rules", "nothing"):
        assert ask(site, "forms", text=text, page=page).json()["mistakes"]
    assert refusal(ask(site, "sheet", text=text)) == (400, "bad-game")


def test_a_page_that_would_be_huge_is_left_to_the_text(site):
    fields = "".join(f'F{n} = {{ kind = "flag" }}\n' for n in range(2_000))
    reply = ask(site, "forms", text=f"{UNDER}[table.All]\n{fields}", page="table").json()
    assert "too long to draw" in reply["html"]


def test_a_roll_is_tried_with_its_odds_and_leaves_nothing_behind(site):
    sheet = ask(site, "sheet", text=UNDER).text
    correct, test = map(json.loads, re.findall("data-form='(.+?)'", sheet)[:2])
    tries = [{"move": correct | {"body": 13}}]
    assert "Success 65%" in words(ask(site, "dialog", text=UNDER, tries=tries, settled=test).text)
    rolls = [
        words(
            ask(site, "sheet", text=UNDER, tries=tries, next={"move": test | {"dice": [face]}}).text
        )
        for face in (13, 14)
    ]
    assert ["Success" in each for each in rolls] == [True, False]


def test_a_question_is_answered_on_the_scratch_table(site):
    tries = [{"move": {"move": "knock-on-a-door", "character": "Tamsin"}}]
    asked = ask(site, "sheet", text=POST, tries=tries).text
    assert "What does Tamsin ask for?" in words(asked)
    answer = {"move": "answer", "question": re.search('id="q-(.+?)"', asked)[1], "choice": "oil"}
    assert "ask for?" not in ask(site, "sheet", text=POST, tries=tries, next={"move": answer}).text


def test_a_scratch_table_takes_no_file_and_only_so_many_tries(site):
    change = {"move": {"move": "change-rules", "file": POST}}
    assert refusal(ask(site, "sheet", text=UNDER, next=change)) == (400, "invalid")
    assert refusal(ask(site, "sheet", text=UNDER, tries=[{"move": {}}] * 201))[1] == "limit"
    assert refusal(ask(site, "sheet", text=3)) == (400, "invalid")


def test_the_odds_are_charted_before_and_after(site):
    chart = words(ask(site, "odds", text=UNDER.replace("1d20", "1d10"), since=UNDER).text)
    assert "“Success” goes from 50% to 100%" in chart


def test_every_word_of_a_file_stays_text(site):
    text = EVERY_WORD.replace('"X', '"<img src=x>X')
    pages = ("game", "character", "table", "moves", "moves.0", "questions.0", "cards.0", "guide")
    opened = ["game", "moves.0", "character.0.field.0"]
    drawn = [
        ask(site, "forms", text=text, page=each, opened=opened).json()["html"] for each in pages
    ]
    drawn += [ask(site, job, text=text).text for job in ("sheet", "odds")]
    assert all("&lt;img" in each and "<img" not in each for each in drawn)


def test_work_with_no_seat_needs_the_servers_key_and_has_a_rate(site, monkeypatch):
    assert refusal(ask(site, "forms", key="", text=UNDER)) == (403, "bad-key")
    monkeypatch.setattr(site.context, "drafts", RateLimit("changes", 1, 1, lambda: 0))
    assert [ask(site, "forms", text=UNDER).status_code for _ in range(2)] == [200, 429]


def test_only_the_gm_opens_a_tables_workshop_and_needs_no_key_there(site):
    ana = site.open("night-post", key=KEY)
    ben = ana.join("Ben")
    assert text_in(ana.page("/workshop")) == POST
    assert at_table(ana, "/workshop/forms", text=POST).is_success
    refused = ben.page("/workshop"), at_table(ben, "/workshop/forms", text=POST)
    assert [refusal(each) for each in refused] == [(403, "forbidden")] * 2


def test_a_tables_id_leads_to_the_seat_that_this_device_holds(site):
    ana = site.open("night-post", key=KEY)
    cookie = site.request("POST", "/sit", json={"table": ana.table, "token": ana.token}).cookies
    held = {"Cookie": "; ".join(map("=".join, cookie.items()))}
    led = site.request("GET", f"/workshop?table={ana.table}&from=sheets", held)
    assert f"/{led.headers['location']}" == f"{ana.page().url.path}/workshop?from=sheets"
    assert site.request("GET", f"/workshop?table={ana.table}").status_code == 401


def test_a_draft_never_silently_replaces_another_change_of_the_rules(site):
    ana = site.open("night-post", key=KEY)
    mine, theirs = POST.replace("Clean away", "Gone"), POST.replace("segments = 8", "segments = 9")
    first = at_table(ana, "/workshop-review", text=mine, since=POST).json()
    assert "have changed since" not in first["html"]

    ana.play("change-rules", file=theirs)
    late = ana.post("/moves", move="change-rules", file=mine, seen=first["seen"])
    assert refusal(late) == (409, "changed")
    second = at_table(ana, "/workshop-review", text=mine, since=POST).json()
    assert "have changed since" in second["html"]

    both = ask(site, "merge", text=mine, since=POST, theirs=second["current"]).json()["text"]
    assert both == mine.replace("segments = 8", "segments = 9")
    ana.play("chat", text="Other moves do not matter.")
    ana.play("change-rules", file=both, seen=second["seen"])
    clash = ask(site, "merge", text=mine, since=POST, theirs=POST.replace("Clean away", "Free"))
    assert refusal(clash) == (409, "changed")


def test_a_player_takes_the_saved_game_away_as_a_draft_with_no_table(site):
    ana = site.open("open", key=KEY)
    ben = ana.join("Ben")
    ana.play("add-counter", name="<img src=x>Petrol")
    assert "&lt;img src=x&gt;Petrol" in ben.page("/saved-game").text
    page = ben.page("/workshop?from=sheets&title=Ours")
    assert text_in(page) == ana.get("/saved-game.toml", title="Ours").text
    assert "data-apply" not in page.text


def test_a_band_that_counts_as_another_is_told_and_charted_as_the_new_one(site):
    ana, hoist = site.open("hoist", key=KEY), shipped_text("hoist")
    text = ask(site, "forms", text=hoist, edit={"id": "bands.0.outcomes/_add"}).json()["text"]
    told = words(at_table(ana, "/workshop-review", text=text, since=hoist).json()["html"])
    assert re.search("has a new outcome .?A new outcome", told)
    assert "“A new outcome” goes from 0%" in words(ask(site, "odds", text=text, since=hoist).text)


def test_a_form_does_not_say_how_the_text_would_be_written(site):
    text = f'{UNDER}then = [{{ roll = "Omens" }}]'
    page = ask(site, "forms", text=text, page="moves.0").json()["html"]
    assert re.search('/roll/faults"><p>[^<]*add one.</p>', page)

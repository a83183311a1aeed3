import re

from tests.support.discord.objects import MANAGE_CHANNELS
from tests.support.programs import eventually
from tests.support.servers.web import Client


def invite_of(seat):
    return f"{seat.url}/join/{seat.table}/{seat.invite}"


def test_a_channel_joins_a_table_by_its_invite(discord, bot, site):
    host, ben = site.open("hoist"), discord.person("Ben")
    assert "/table open" in ben.command("sit").text
    assert "whole invite" in ben.command("table join", invite=host.invite).text
    assert "wrong or was replaced" in ben.command("table join", invite=invite_of(host) + "x").text

    ben.command("table join", invite=f"Come and play: <{invite_of(host)}>.")
    assert "no seat" in ben.command("note", text="Hello").text
    ben.press("Take a seat")
    ben.finds("Ben sits down")
    assert "already sit here as Ben" in ben.command("sit", player="Someone else").text
    assert [seat["name"] for seat in host.view()["seats"]] == ["Ana", "Ben"]
    assert "already has a table" in ben.command("table open", game="wands", name="Two").text


def test_the_private_link_opens_the_same_seat(party, site):
    _, ben, _ = party()
    reply = ben.command("web")
    table, token = re.search(rf"<{site.url}/claim/(\w+)#(.+)>", reply.content).groups()
    assert reply.reader == ben.id
    assert Client(site.url, table, token).view()["you"] == "Ben"


def test_a_seat_from_the_web_is_taken_only_once_it_is_let_in(discord, party):
    ana, _, on_the_web = party()
    cy = discord.person("Cy")
    cy.command("sit")
    cy.press("That is me")
    assert "Waiting for Ana" in cy.command("sit").text
    ana.press("Add this device", ana.finds("❓"))
    ana.sees("Cy")
    cy.command("say", text="Here too")
    assert on_the_web.log()[-1]["player"] == "Cy"


def test_a_removed_player_loses_the_seat_and_its_secrets(discord, party):
    ana, ben, _ = party()
    ben.command("note", text="A hidden door", secret=True)
    ana.command("do", move="remove-seat")
    ana.press("Ben")
    ana.press("Remove")
    assert "no seat" in ben.command("say", text="Still here").text
    assert "hidden door" not in ben.command("story").text
    assert "invite was replaced" in ben.command("sit").text
    assert "no seat" in ben.command("x-card").text

    ana.command("table join", invite=ana.command("table invite").text)
    discord.person("Di").command("sit")
    ana.sees("Di sits down")


def test_removing_a_player_cuts_off_every_other_channel(discord, party):
    ana, _, cy = party()
    elsewhere = discord.person("Cy", discord.rest.new_channel())
    elsewhere.command("table join", invite=invite_of(cy))
    ana.command("do", move="remove-seat")
    ana.press("Cy")
    ana.press("Remove")
    elsewhere.finds("no longer has a table")
    ana.command("note", text="We go on")
    assert ana.sees("We go on").reader is None


def test_a_channel_leaves_its_table_and_comes_back(discord, party):
    ana, ben, cy = party()
    welcome = ana.finds("Take a seat to play")
    assert "no seat" in discord.person("Passer-by").command("table leave").text
    assert "Only Ana" in ben.command("table leave").text
    left = discord.person("Mod", permissions=MANAGE_CHANNELS).command("table leave")
    ana.finds("no longer has a table")
    eventually(lambda: welcome not in ana.screen)
    cy.play("note", text="While you were out")
    ben.command("table join", invite=left.text)
    cy.play("note", text="Welcome back")
    ben.sees("Welcome back")
    assert "While you were out" not in str(discord.channel.public)
    ben.command("say", text="Same seat")
    assert cy.log()[-1]["player"] == "Ben"


def test_one_channels_buttons_do_nothing_at_another_table(discord, party):
    ana, _, cy = party()
    elsewhere, _, _ = party(channel=discord.rest.new_channel())
    elsewhere.press("X-card", ana.finds("Take a seat to play"))
    elsewhere.sees("another table's")
    assert not cy.view()["paused"]

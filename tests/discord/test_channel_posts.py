"""The channel gets no secret, no stray ping and nothing past a limit."""

import time

from tests.support.programs import eventually


def test_secrets_go_only_in_private_replies(discord, party):
    ana, ben, cy = party("hoist")
    assert "zq1" in ana.command("note", text="zq1", secret=True).text
    assert "zq2" in ben.command("roll", expression="2d6 zq2", secret=True).text
    cy.play("whisper", to="Ben", text="zq3")
    cy.play("write-card", name="zq4", text="zq4", secret=True)
    cy.play("write-card", name="Fence", text="Open", secret_text="zq5")
    cy.play("show-card", card="Fence")
    cy.play("add-clock", name="zq6", secret=True)
    ben.command("roll", expression="2d6 zq7", secret=True, odds=True)
    ben.press("Use real dice")
    ben.press("Type the faces")
    ben.fill(dice="1 2")
    ben.sees("zq7")
    cy.play("note", text="The end")
    ben.finds("The end")
    assert "zq" not in str([each for each in discord.rest.requests if "{channel}" in each.route])

    assert "zq3" in ben.command("story").text
    assert ben.suggestions("card", name="zq") == {}
    assert "zq5" in ana.command("card", name="Fence").text
    assert not any(mark in str(ben.screen) for mark in ("zq1", "zq4", "zq5", "zq6"))
    assert "zq" not in discord.person("Passer-by").command("story").text


def test_whoever_is_whispered_to_is_told_where_to_look(discord, party):
    ana, ben, cy = party()
    cy.play("whisper", to="Ben", text="zq1")
    direct = eventually(lambda: discord.rest.direct.get(ben.id))
    (nudge,) = eventually(lambda: direct.messages)
    assert "/story" in nudge.text and "zq1" not in nudge.text
    assert ana.id not in discord.rest.direct


def test_direct_messages_hold_up_no_channel_and_are_few(discord, party):
    ana, ben, cy = party()
    direct = discord.rest.direct[ben.id] = discord.rest.new_channel()
    direct.limited_until = time.monotonic() + 200
    for _ in range(3):
        cy.play("whisper", to="Ben", text="Psst")
    cy.play("x-card")
    ana.finds("Play waits")
    eventually(lambda: "not for everyone" in str(discord.rest.requests))
    # hikari may repeat a request that met a rate limit, so it is nudges that are counted.
    assert [each.route for each in discord.rest.requests].count("/users/@me/channels") == 1


def test_long_notes_do_not_crowd_a_whisper_out_of_the_story(party):
    _, ben, cy = party()
    for _ in range(7):
        cy.play("note", text="word " * 390)
    cy.play("whisper", to="Ben", text="zq1")
    ben.command("story")
    assert ben.sees("zq1").reader == ben.id


def test_a_note_that_is_undone_leaves_the_channel(discord, party):
    ana, _, cy = party()
    said = cy.play("note", text="Said too much")
    ana.finds("Said too much")
    cy.play("undo", entry=said["seq"])
    eventually(lambda: "Said too much" not in str(discord.channel.public))


def test_nobodys_text_pings_or_becomes_markup(discord, party):
    ana, ben, cy = party()
    name, words = f"<@{ana.id}>", "@everyone **loud** ||hid|| [a](https://b.c)"
    cy.play("seat", name="@here")
    cy.play("correct", character="Vex", name=name, stand_in=True)
    ben.command("say", text=words)
    said = ben.sees(words)
    assert r"\*\*loud\*\* \|\|hid\|\| \[a\](https\://b.c)" in said.content
    ana.command("wands roll", character=name, action="flee", faces="1")
    asked = ana.sees("Choose the Consequence")
    assert name in asked.text and name not in asked.content
    assert set().union(*(each.pinged for each in discord.channel.messages)) == {ben.id}


def test_a_long_note_is_shortened_and_can_be_read_whole(party):
    ana, _, cy = party()
    words = [f"_w{number}_" for number in range(550)]
    cy.play("note", text=" ".join(words))
    ana.press("Read it all", ana.finds("Shortened"))
    ana.sees(words[-1])
    read = " ".join(each.text for each in ana.screen if each.reader).split()
    assert [word for word in read if word.startswith("_w")] == words


def test_a_post_that_the_servers_filter_blocks_holds_nothing_up(discord, party):
    ana, _, cy = party()
    discord.channel.blocked_word = "blast"
    cy.play("note", text="blast")
    ana.finds("would not take this post")
    cy.play("note", text="After")
    ana.finds("After")

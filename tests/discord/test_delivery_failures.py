import time

from aethertable import Refusal
from aethertable.discord.gateway import replier
from aethertable.discord.gateway.replier import SECONDS_TO_THINK
from aethertable.discord.render import components
from aethertable.discord.sync import channel_sync
from aethertable.store.chat import channels
from tests.support.discord.gateway import RECONNECT
from tests.support.discord.objects import PRIVATE_THREAD, PUBLIC_THREAD, SEND, VIEW
from tests.support.discord.rest import SECONDS_TO_RESPOND
from tests.support.programs import eventually


def notes(cy):
    return [entry for entry in cy.log() if entry["move"] == "note"]


def test_a_repeated_interaction_is_applied_once(discord, party):
    ana, _, cy = party()
    said = ana.send(ana.typed("note", text="Once"))
    discord.deliver(said)
    eventually(lambda: said.refusals == ["repeated"])
    # Even if Discord took a second response, the move's own key would know it.
    said.response, said.replies, said.refusals = None, 0, []
    ana.send(said)
    assert len(notes(cy)) == 1


def test_a_double_tap_on_a_private_button_is_one_move(discord, party):
    ana, _, cy = party("hoist")
    sheet = ana.command("sheet", name="Teague")
    taps = [ana.pressing("Harm: +1", sheet) for _ in range(2)]
    for tap in taps:
        discord.deliver(tap)
    eventually(lambda: all(tap.replies for tap in taps))
    assert cy.view()["characters"][1]["harm"] == 1


def test_an_interaction_that_comes_too_late_is_not_applied(discord, party):
    ana, _, cy = party()
    late = ana.typed("note", text="Discord has said that this failed")
    late.is_late = True
    discord.deliver(late)
    eventually(lambda: late.refusals == ["late"])
    ana.command("note", text="Again")
    assert len(notes(cy)) == 1


def test_a_slow_database_does_not_cost_the_three_seconds(party, monkeypatch):
    ana, _, cy = party()
    found = components.action_of

    def slowly(*asked):
        eventually(lambda: ana.latest.response)
        return found(*asked)

    assert SECONDS_TO_THINK <= SECONDS_TO_RESPOND / 2
    monkeypatch.setattr(replier, "SECONDS_TO_THINK", 0.05)
    monkeypatch.setattr(components, "action_of", slowly)
    ana.press("X-card")
    eventually(lambda: cy.view()["paused"])


def test_after_a_restart_old_buttons_work_and_the_channel_catches_up(discord, site, sqlite):
    with discord.bot(sqlite):
        ana, ben, cy = discord.party(site, "wands")
        ana.command("wands roll", character="Vex", action="flee", faces="1")
        asked, sheet = ben.finds("Choose the Consequence"), ana.command("sheet", name="Moth")
    for number in range(40):
        cy.play("note", text=f"Missed {number}.")
    posts = len(discord.channel.public)

    with discord.bot(sqlite):
        ben.finds("Missed 39.")
        told = "".join(each.text for each in discord.channel.public)
        assert all(told.count(f"Missed {number}.") == 1 for number in range(40))
        assert len(discord.channel.public) == posts + 1
        ben.press("Stress", asked)
        ben.sees("Vex: Stress 0 → 1")
        ana.press("Roll Sneak", sheet)
        ana.sees("Moth rolls Sneak")


def test_a_post_made_just_before_a_crash_is_not_made_again(discord, party, monkeypatch, caplog):
    ana, _, cy = party()
    ana.command("note", text="First")
    ana.finds("First")

    save_post = channels.save_post

    def fail_once(database, channel, post):
        if post.last < cy.view()["seq"]:
            return save_post(database, channel, post)
        monkeypatch.setattr(channels, "save_post", save_post)
        raise Refusal("storage", "The disk is full.")

    monkeypatch.setattr(channels, "save_post", fail_once)
    cy.play("note", text="Only once")
    eventually(lambda: "The disk is full" in caplog.text)
    cy.play("note", text="Later")
    ana.finds("Later")
    assert str(discord.channel.public).count("Only once") == 1


def test_a_dropped_connection_is_resumed_without_a_new_login(discord, party):
    ana, _, _ = party()
    discord.call(discord.gateway.send(RECONNECT))
    eventually(lambda: discord.gateway.resumed)
    assert "What now?" in ana.command("guide").text
    assert len(discord.gateway.identified) == 1


def test_a_rate_limit_stalls_no_other_table(discord, party):
    ana, _, cy = party()
    other, _, others_cy = party(channel=discord.rest.new_channel())
    discord.channel.limited_until = time.monotonic() + 200
    tried = len(discord.rest.requests)
    cy.play("note", text="Held up")
    eventually(lambda: "Held up" in str(discord.rest.requests[tried:]))
    others_cy.play("note", text="Not held up")
    other.finds("Not held up")
    assert "Held up" in ana.command("story").text
    assert "Held up" not in str(discord.channel.public)


def test_what_a_rate_limit_held_up_comes_in_order(discord, party):
    ana, _, cy = party()
    discord.channel.limited_until = time.monotonic() + 1
    for word in ("One", "Two", "Three"):
        cy.play("note", text=f"{word}!")
    ana.finds("Three!")
    told = str(discord.channel.public)
    assert told.index("One!") < told.index("Two!") < told.index("Three!")


def test_a_deleted_channel_is_forgotten_and_its_table_is_kept(discord, bot, party):
    _, _, cy = party()
    other, _, others_cy = party(channel=discord.rest.new_channel())
    discord.channel.deleted = True
    cy.play("note", text="Into the void")
    others_cy.play("note", text="Still here")
    other.finds("Still here")
    eventually(lambda: channels.all_ids(bot.database) == [other.channel.id])
    assert len(notes(cy)) == 1


def test_without_permission_to_post_play_goes_on_and_is_posted_later(discord, party, caplog):
    ana, _, _ = party()
    other, _, others_cy = party(channel=discord.rest.new_channel())
    discord.channel.permissions = VIEW
    ana.command("note", text="Unposted")
    assert "Send Messages" in ana.sees("Unposted").text
    others_cy.play("note", text="Still here")
    other.finds("Still here")
    eventually(lambda: "needs View Channel and Send Messages" in caplog.text)

    discord.channel.permissions = VIEW | SEND
    ana.command("guide")
    eventually(lambda: "Unposted" in str(discord.channel.public))


def test_in_a_private_thread_without_the_bot_whoever_acts_is_told_and_can_play(discord, bot):
    thread = discord.rest.new_channel(PRIVATE_THREAD)
    ana = discord.person("Ana", thread)
    ana.command("table open", game="wands", name="Night", example=True)
    assert "@mention" in ana.sees("has not been told").text
    ana.command("wands roll", character="Vex", action="flee", faces="1")
    assert "has not been told" in ana.sees("Vex rolls Flee").text
    assert ana.sees("Choose the Consequence").labels
    ana.command("x-card")
    ana.sees("has not been told")
    assert thread.public == []

    thread.has_bot = True
    ana.press("Resume")
    eventually(lambda: "Vex rolls Flee" in "".join(each.text for each in thread.public))


def test_a_thread_takes_its_own_permission(discord, party):
    ana, _, _ = party(channel=discord.rest.new_channel(PUBLIC_THREAD))
    ana.channel.permissions = VIEW | SEND
    ana.command("note", text="Unposted")
    assert "Send Messages in Threads" in ana.sees("Unposted").text


def test_whoever_acts_is_told_when_a_rate_limit_holds_the_post_up(discord, party, monkeypatch):
    ana, _, _ = party()
    discord.channel.limited_until = time.monotonic() + 200
    monkeypatch.setattr(channel_sync, "SECONDS_TO_POST", 0.1)
    ana.command("x-card")
    assert "holding up" in ana.sees("has not been told").text


def test_a_question_whose_post_was_deleted_can_still_be_answered(discord, party):
    ana, ben, cy = party()
    ana.command("wands roll", character="Vex", action="flee", faces="1")
    discord.channel.messages.remove(ben.finds("Choose the Consequence"))
    ben.command("guide")
    ben.press("Vex failed")
    ben.press("Stress")
    ben.finds("Vex: Stress 0 → 1")
    cy.play("note", text="Onward")
    ben.finds("Onward")


def test_standing_posts_come_back_after_a_purge(discord, party, monkeypatch):
    monkeypatch.setattr(channel_sync, "LULL_SECONDS", 0.1)
    ana, ben, cy = party()
    ana.command("wands roll", character="Vex", action="flee", faces="1")
    ben.finds("Choose the Consequence")
    discord.channel.messages.clear()
    ana.command("guide")
    assert ben.finds("Choose the Consequence").reader is None
    ben.press("X-card", ben.finds("Take a seat to play"))
    eventually(lambda: cy.view()["paused"])


def test_a_thread_that_has_gone_quiet_is_reopened_for_a_correction(discord, party):
    ana, _, cy = party()
    said = cy.play("note", text="Said too much")
    post = ana.finds("Said too much")
    discord.channel.archived = True
    cy.play("undo", entry=said["seq"])
    eventually(lambda: "Said too much" not in post.text)


def test_a_deleted_table_frees_its_channel(bot, party, cli):
    ana, _, cy = party()
    cli("delete", cy.table, "--yes")
    ana.finds("no longer has a table")
    assert "What now?" in ana.command("table open", game="open", name="Next").text


def test_a_table_that_comes_back_from_the_bin_is_followed_again(
    discord, site, sqlite, cli, monkeypatch
):
    monkeypatch.setattr(channel_sync, "LULL_SECONDS", 0.1)
    with discord.bot(sqlite):
        ana, _, cy = discord.party(site, "wands")
        cli("delete", cy.table, "--yes")
        ana.finds("no longer has a table")
        cli("undelete", cy.table)
        cy.play("note", text="Back again")
        ana.finds("Back again")
        ana.finds("Take a seat to play")

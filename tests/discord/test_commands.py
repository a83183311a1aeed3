import base64

from tests.support.discord.objects import ATTACH, VIEW
from tests.support.programs import eventually
from tests.support.samples.pictures import open_picture, picture


def test_free_dice_need_no_table(discord, bot):
    ana = discord.person("Ana")
    rolled = ana.command("roll", expression="4d6kh3+2", faces="6 1 4 3")
    assert rolled.reader is None and "15" in rolled.text.splitlines()[0]
    assert ana.command("roll", expression="d20", secret=True).reader == ana.id
    refused = ana.command("roll", expression="2d")
    assert refused.reader == ana.id and "\n" not in refused.text
    assert "and 940 more" in ana.command("roll", expression="1000d6").text


def test_odds_need_no_table(discord, bot):
    ana = discord.person("Ana")
    assert "16.67%    58.33%" in ana.command("odds", dice="2d6").text
    # The best of three dice is a 6 in 91 cases of 216.
    assert "42.13%" in ana.command("wands odds roll", pool="3").text
    assert "pool" in ana.command("wands odds roll", pool="lots").text.lower()


def test_a_saved_roll_and_a_random_table_each_take_one_command(party):
    ana, ben, cy = party("open")
    cy.play("take-sheet", character="Orlo")
    cy.play("save-roll", on="Orlo", name="Luck", expression="2d6+1")
    cy.play("write-card", name="Sky", kind="table", text="Rain\nSun")
    luck = ana.suggestions("roll-saved", on="Orlo", name="lu")["Luck"]
    ana.command("roll-saved", name=luck, on="Orlo", faces="3 4")
    assert "8" in ben.finds("Luck").text
    ben.command("roll-table", card=ben.suggestions("roll-table", card="sk")["Sky"], faces="2")
    ben.sees("Sun")


def test_another_games_command_is_refused(party):
    ana, _, _ = party("jacks")
    assert "plays Æther Jacks" in ana.command("wands roll", action="flee").text


def test_someone_else_who_presses_is_offered_standing_in(party):
    ana, ben, cy = party("hoist")
    cy.play("take-sheet", character="Isaura")
    cy.play("cast", spell="brass", dice=[6, 1, 1])
    asked = ben.finds("costs Isaura 2 Stress")
    for person in (ben, ana):
        person.press("Accept", asked)
        offer = person.sees("up to Cy")
        assert offer.reader == person.id and len(cy.view()["questions"]) == 1
    ana.press("Stand in", offer)
    ben.finds("Stress 0 → 2")
    assert cy.view()["questions"] == []


def test_two_answers_at_once_count_once(discord, party):
    ana, ben, cy = party()
    cy.play("take-sheet", character="Vex")
    cy.play("roll", action="flee", dice=[1])
    asked = ana.finds("Choose the Consequence")
    presses = [person.pressing("Stress", asked) for person in (ana, ben)]
    for press in presses:
        discord.deliver(press)
    eventually(lambda: sum(press.replies for press in presses) == 1)
    assert cy.view()["characters"][0]["stress"] == 1


def test_the_x_card_says_nothing_of_who_used_it(discord, party):
    ana, ben, cy = party()
    before = set(discord.channel.public)
    assert ben.command("x-card").reader == ben.id
    held = ana.finds("Play waits")
    assert cy.view()["paused"] and "Ben" not in str(set(discord.channel.public) - before)
    ana.press("Resume", held)
    eventually(lambda: held not in ana.screen)

    ben.press("X-card")
    ben.sees("Nobody is told")
    ana.sees("Play waits")
    assert "Ben" not in str([*(set(discord.channel.public) - before), cy.log()[-1]])


def test_the_x_card_needs_no_seat_and_says_if_the_channel_was_not_told(discord, party):
    _, _, cy = party()
    discord.channel.permissions = VIEW
    di = discord.person("Di")
    di.command("x-card")
    assert di.sees("has not been told").reader == di.id
    assert cy.view()["paused"] and len(cy.view()["seats"]) == 3


def test_an_undo_of_more_than_ones_own_move_asks_first(party):
    ana, _, cy = party("hoist")
    cy.play("add-clock", name="Alarm")
    cy.play("tick", clock="Alarm")
    (label,) = ana.suggestions("undo", entry="alarm clock")
    # Discord sends the label, once a suggestion has been edited.
    ana.command("undo", entry=label)
    assert cy.view()["clocks"]
    ana.press("Go ahead")
    assert cy.view()["clocks"] == []
    ana.command("redo")
    assert cy.view()["clocks"][0]["value"] == 1


def test_a_sheet_stays_up_to_date_under_its_own_buttons(party):
    ana, _, _ = party("hoist")
    sheet = ana.command("sheet", name="teague")
    for count in (1, 2):
        ana.press("Harm: +1", sheet)
        assert f"Harm {count}" in sheet.text


def test_a_card_is_written_edited_and_read(party):
    ana, ben, _ = party("hoist")
    ben.command("card")
    ben.press("New card")
    ben.press("Fill in")
    ben.fill(name="The fence", text="Buys **anything**")
    ben.press("Write it")
    assert "Buys anything" in ana.command("card", name="the FENCE").text
    ana.press("Change")
    ana.press("Fill in")
    assert ana.boxes["text"]["value"] == "Buys **anything**"
    ana.fill(text="Buys nothing")
    ana.press("Save")
    assert "Buys nothing" in ben.command("story", search="nothing").text


def test_a_picture_is_sent_only_where_the_bot_may_attach_one(discord, party):
    ana, _, cy = party()
    cy.play("write-card", name="Map", picture=base64.b64encode(picture()).decode())
    assert ana.command("card", name="Map").files == []
    discord.channel.permissions |= ATTACH
    (sent,) = ana.command("card", name="Map").files
    assert open_picture(sent).size == (40, 30)


def test_a_long_form_leads_to_the_web(party):
    ana, _, _ = party("hoist")
    ana.command("do", move="import-cards")
    ana.press("Fill it in on the web")
    assert "%22import-cards%22" in ana.sees("/claim/").text

"""Getting a seat, or getting it back."""

from playwright.sync_api import expect


def invite_of(seat, url):
    return f"{url}/join/{seat.table}/{seat.invite}"


def test_a_join_whose_reply_was_lost_gets_its_seat_on_a_retry(site, wifi, screen):
    ana, phone = site.open(), screen()
    phone.page.goto(invite_of(ana, wifi.url))
    phone.page.get_by_label("Your name").fill("Ben")
    wifi.loses = 1
    phone.tap("Join")
    phone.sees("cannot be reached", ".problem")
    assert len(ana.view()["seats"]) == 2
    wifi.loses = 0
    phone.join(invite_of(ana, wifi.url), "ben ")
    phone.sees("Ben", "#heading")
    assert len(ana.view()["seats"]) == 2


def test_a_player_on_a_new_phone_asks_and_is_let_in_with_one_tap(site, screen):
    host = site.open()
    host.join("Ben").play("note", text="My own secret", secret=True)
    ana, stranger, ben = screen().sit(host), screen(), screen()
    for phone, answer in ((stranger, "Turn them away"), (ben, "Let them in")):
        phone.page.goto(invite_of(host, site.url))
        phone.page.get_by_label("Your name").fill("Ben")
        phone.tap("Join")
        phone.tap("That is me")
        phone.sees("Waiting for Ana to let you in", "form")
        phone.page.reload()
        (request,) = host.view()["questions"]
        phone.sees(f"number is {request['id']}", "form")
        ana.sees(f"number {request['id']}", ".question.mine")
        ana.answer(answer)
        expect(ana(".question")).to_have_count(0)
    stranger.sees("You were not let in", ".problem")
    ben.sees("My own secret", "#entries")

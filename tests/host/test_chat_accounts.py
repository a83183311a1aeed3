import pytest

from aethertable.host.chat import accounts
from aethertable.host.tokens import Account, holder_of
from aethertable.refusal import Refusal

ANA, BEN = Account("1"), Account("2")


@pytest.fixture
def opened(host):
    opened = host.open("wands", "Night", "Ana", {})
    accounts.give_first_seat(host, opened, ANA)
    return opened


def code_of(deed, *values):
    with pytest.raises(Refusal) as refused:
        deed(*values)
    return refused.value.code


def test_an_account_plays_once_for_each_key_and_only_at_its_own_table(host, opened):
    move = {"move": "note", "text": "Once"}
    entries = [host.play(opened.table, ANA, move, "key")[1].entry for _ in range(2)]
    assert [(each.by, each.seq) for each in entries] == [("Ana", 3)] * 2
    other = host.open("wands", "Other", "Cy", {})
    assert code_of(host.seat_session, other.table, ANA) == "unauthorised"


def test_no_token_passes_for_an_account(host, opened):
    for token in (ANA.id, holder_of(opened.table, ANA)):
        assert code_of(host.seat_session, opened.table, token) == "unauthorised"


def test_a_removed_seat_takes_its_account_with_it(host, opened):
    accounts.join_with_account(host, opened.table, opened.invite, BEN, "Ben", asking=False)
    assert list(accounts.accounts_by_seat(host, opened.table).values()) == [["1"], ["2"]]
    host.play(opened.table, ANA, {"move": "remove-seat", "player": "Ben"})
    assert code_of(host.seat_session, opened.table, BEN) == "unauthorised"


def test_an_account_asks_once_and_can_give_up_for_a_new_seat(host, opened):
    for asking in (True, True, False):
        accounts.join_with_account(host, opened.table, opened.invite, BEN, "Ana", asking)
    assert host.head(opened.table).seq == 3
    assert code_of(host.seat_session, opened.table, BEN) == "not-let-in"
    accounts.join_with_account(host, opened.table, opened.invite, BEN, "Ben", asking=False)
    host.play(opened.table, ANA, {"move": "answer", "choice": "let-in"})
    assert host.seat_session(opened.table, BEN).seat.name == "Ben"

"""Seats that are held by a chat service's accounts, and not by tokens."""

from aethertable.features.seats.presence import seat_called
from aethertable.features.seats.seat_requests import SeatRequest
from aethertable.host.seats import admit, commit_extras
from aethertable.host.tables import CreatedTable, Host
from aethertable.host.tokens import Account, holder_of
from aethertable.store.tables.commit_extras import CommitExtras


def give_first_seat(host: Host, created: CreatedTable, account: Account) -> None:
    seat = next(iter(created.tokens))
    extras = CommitExtras(grant={holder_of(created.table, account): seat.id})
    commit_extras(host, created.table, None, lambda *_: extras)


def join_with_account(
    host: Host, table: str, invite: str, account: Account, player: str, asking: bool
) -> None:
    """Join. A person has one account, so joining under a new name drops their seat request."""
    if held := host.logs.accounts(table).get(account.id):
        state = host.seen_by(host.head(table), None).state
        if isinstance(state.find(held), SeatRequest) and not seat_called(state, player):
            commit_extras(host, table, None, lambda *_: CommitExtras(revoke=held))
    admit(host, table, invite, player, account, asking)


def accounts_by_seat(host: Host, table: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for account, seat in host.logs.accounts(table).items():
        found.setdefault(seat, []).append(account)
    return found

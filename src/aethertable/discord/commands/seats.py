"""A channel takes up a table, and its people take seats."""

import re
from collections.abc import Mapping
from typing import Any

from aethertable import urls
from aethertable.discord.caller import Visit
from aethertable.discord.render.messages import Message, remark
from aethertable.discord.render.text import plain, small
from aethertable.features.seats.moves import require_opener
from aethertable.host.chat import accounts, channels
from aethertable.host.seats import invited, token_for
from aethertable.refusal import Refusal
from aethertable.store.chat.channels import unlink
from aethertable.store.servers import latest_address

_INVITE = re.compile(r"/join/([a-z0-9]+)/([a-z0-9]+)", re.IGNORECASE)


def _require_no_table(visit: Visit) -> None:
    if visit.channel:
        raise Refusal("exists", "This channel already has a table; /table leave frees it.")


def open_table(visit: Visit, game: str, name: str, player: str, example: bool) -> None:
    _require_no_table(visit)
    host = visit.host
    opened = host.open(game, name, player or visit.name, {}, example)
    try:
        accounts.give_first_seat(host, opened, visit.account)
        head = host.head(opened.table)
        channels.link(host, visit.channel_id, head, head.seq)
    except Refusal:
        host.erase(opened.table)
        raise


def join_table(visit: Visit, invite: str) -> None:
    found = _INVITE.search(invite)
    if not found:
        raise Refusal("bad-invite", "Paste the whole invite link, which has /join/ in it.")
    head = invited(visit.host, found[1].lower(), found[2])
    if visit.channel and visit.channel.table != head.id:
        _require_no_table(visit)
    channels.link(visit.host, visit.channel_id, head, head.seq)


def leave_table(visit: Visit) -> Message:
    if not visit.manages:
        _, table, seat = visit.sit()
        require_opener(table.state, seat, "free this channel, unless you manage it")
    invite = _known_invite(visit)
    unlink(visit.host.database, visit.linked)
    left = "This channel has left the table, which is kept as it is."
    if not invite:
        return remark(left)
    link = urls.invite(_address(visit), visit.linked.table, invite)
    return Message([left, f"To come back, give /table join its invite: <{link}>"])


def sit_down(visit: Visit, player: str, asking: bool) -> None:
    """Whoever has a seat keeps it, even once the invite has been replaced."""
    if visit.look().is_watcher:
        channel = visit.linked
        accounts.join_with_account(
            visit.host, channel.table, _invite(visit), visit.account, player, asking
        )
        visit.sit()


def may_sit(visit: Visit) -> bool:
    return bool(_known_invite(visit))


def _known_invite(visit: Visit) -> str:
    """A seat always knows it. Anyone else has the channel's, until that is replaced."""
    if visit.look().is_watcher:
        return channels.invite_of(visit.host, visit.linked)
    return visit.sit().head.invite


def _invite(visit: Visit) -> str:
    if invite := _known_invite(visit):
        return invite
    raise Refusal(
        "bad-invite",
        "The invite was replaced; a player lets this channel in again by giving /table join"
        " the link from /table invite.",
    )


def _address(visit: Visit) -> str:
    return visit.public_url or latest_address(visit.host.database) or urls.DEFAULT_ADDRESS


def _with_link(visit: Visit, words: str, link: str) -> Message:
    lines = [plain(words), f"<{link}>"]
    if urls.is_loopback(_address(visit)):
        lines.append(
            small(
                "It opens only on the host's machine, while aethertable serve runs there."
                " With serve --share, the next link opens anywhere."
            )
        )
    return Message(lines, aside=True)


def invitation(visit: Visit) -> Message:
    link = urls.invite(_address(visit), visit.linked.table, _invite(visit))
    return _with_link(visit, "People in this channel use /sit. Anyone else joins here:", link)


def link_to_seat(visit: Visit, settled: Mapping[str, Any]) -> Message:
    head, _, seat = visit.sit()
    token = token_for(visit.host, head.id, seat.name, visit.account, replace=False)
    link = urls.claim(_address(visit), head.id, token, settled)
    return _with_link(
        visit, "This opens your seat, with its secrets, so keep it to yourself:", link
    )

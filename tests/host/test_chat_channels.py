import pytest

from aethertable.host import bin, watchers
from aethertable.host.chat import channels as linking
from aethertable.host.seats import replace_invite
from aethertable.refusal import Refusal
from aethertable.store.backups.restore import restore
from aethertable.store.chat import buttons, channels
from aethertable.store.chat.channels import Post
from aethertable.store.db.copies import copy_database

TOLD = Post("entry 1", 1, 2, "mark", "900")


def linked(host, name="Night", channel="7"):
    head = host.head(host.open("wands", name, "Ana", {}).table)
    linking.link(host, channel, head, posted=0)
    return channels.find(host.database, channel)


def test_a_channel_has_one_table_and_loses_it_with_the_other_watchers(host):
    channel = linked(host)
    with pytest.raises(Refusal, match="already has a table"):
        linked(host, "Other")
    assert linking.watcher_session(host, channel).table.is_watcher
    watchers.revoke_all(host, channel.table, None)
    channels.save_post(host.database, channel, TOLD)
    assert channels.all_ids(host.database) == []
    assert channels.posts_covering(host.database, channel, 1, 2) == []


def test_linking_again_renews_the_invite_and_keeps_the_place(host):
    channel = linked(host)
    channels.save_post(host.database, channel, TOLD)
    invite = replace_invite(host, channel.table, None)
    assert linking.invite_of(host, channel) == ""
    linking.link(host, "7", host.head(channel.table), posted=0)
    assert linking.invite_of(host, channel) == invite
    assert channels.find(host.database, "7").seq == 2


def test_a_backup_brings_back_channels_unless_they_have_moved_on(host, address, tmp_path):
    database, channel = host.database, linked(host)
    moving = linked(host, "Left", "8")
    channels.save_post(database, channel, TOLD)
    id = buttons.save(database, channel.table, b"actions", None)
    copy_database(database, tmp_path / "backup")
    bin.erase(host, channel.table)
    channels.unlink(database, moving)
    moved = linked(host, "Taken up", "8")
    restore(address, tmp_path / "backup", replace=True)
    assert [channels.find(database, id) for id in "78"] == [channel._replace(seq=2), moved]
    assert channels.posts_covering(database, channel, 2, 5) == [TOLD]
    assert buttons.load(database, channel.table, id) == b"actions"


def test_a_channel_comes_back_from_the_bin_with_its_table_unless_it_has_moved_on(host):
    channel, moving = linked(host), linked(host, "Left", "8")
    for each in (channel, moving):
        bin.delete(host, each.table)
    assert channels.all_ids(host.database) == []
    moved = linked(host, "Taken up", "8")
    for each in (channel, moving):
        bin.undelete(host, each.table)
    assert [channels.find(host.database, id) for id in "78"] == [channel, moved]
    with pytest.raises(Refusal, match="no seat"):
        linking.watcher_session(host, moving)


def test_buttons_are_for_their_own_table_and_some_expire(host):
    table = linked(host).table
    old, lasting = (buttons.save(host.database, table, b"a", seconds) for seconds in (-1, None))
    assert buttons.load(host.database, table, old) is None
    assert buttons.load(host.database, table, lasting) == b"a"
    assert buttons.load(host.database, "other", lasting) is None
    assert buttons.save(host.database, table, b"a", None) == lasting

import json
import os
import signal
import subprocess
import sys

import httpx
import pytest

from tests.support.discord.serving import TOKEN
from tests.support.discord.things import APPLICATION, SEND, SEND_IN_THREADS, VIEW
from tests.support.programs import free_port
from tests.support.serving import COMMAND


def one_sentence(printed):
    assert printed.count("\n") == 1 and TOKEN not in printed
    return printed


@pytest.mark.parametrize("stopping", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_the_command_prints_its_link_plays_and_stops(discord, cli, stopping):
    with subprocess.Popen(
        [*COMMAND, "discord", "--json", "--public-url", "https://example.org/rpg/"],
        env=os.environ | {"AETHERTABLE_DISCORD_TOKEN": f' "{TOKEN}"\n'},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A job in the background would pass on that it ignores Ctrl+C, or a closed terminal.
        preexec_fn=lambda: signal.signal(stopping, signal.SIG_DFL),
    ) as process:
        try:
            link = httpx.URL(json.loads(process.stdout.readline())["add_url"]).params
            ana = discord.person("Ana")
            ana.command("table open", game="seacat", name="Night")
            assert "<https://example.org/rpg/claim/" in ana.command("web").content
        finally:
            process.send_signal(stopping)
        assert process.communicate(timeout=60) == (b"", b"")
    assert process.returncode == 0
    assert len(cli("backups", "--json")["backups"]) == 1
    assert link["client_id"] == APPLICATION
    assert link["permissions"] == str(VIEW | SEND | SEND_IN_THREADS)
    assert [each["intents"] for each in discord.gateway.identified] == [0]


@pytest.mark.parametrize("token", ["", "a client secret", "a.b.c", TOKEN + "x", "é.é.é"])
def test_a_bad_token_gets_one_sentence(discord, cli, monkeypatch, token):
    monkeypatch.setenv("AETHERTABLE_DISCORD_TOKEN", token)
    assert "AETHERTABLE_DISCORD_TOKEN" in one_sentence(cli("discord", status=1))


def test_a_missing_extra_gets_one_sentence(discord, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "hikari", None)
    assert "aethertable[discord]" in one_sentence(cli("discord", status=1))


def test_it_will_not_use_up_the_days_logins(discord, cli, monkeypatch):
    monkeypatch.setenv("AETHERTABLE_DISCORD_TOKEN", TOKEN)
    discord.gateway.logins_left = 99
    assert "901 times" in one_sentence(cli("discord", status=1))
    assert discord.gateway.identified == []


def test_with_no_connection_it_says_so(cli, monkeypatch):
    monkeypatch.setenv("AETHERTABLE_DISCORD_TOKEN", TOKEN)
    monkeypatch.setenv("AETHERTABLE_DISCORD_API", f"http://127.0.0.1:{free_port()}")
    assert "cannot be reached" in one_sentence(cli("discord", status=1))

import json
import os
import signal
import ssl
import subprocess
import sys

import httpx
import pytest

from tests.support.discord.objects import APPLICATION, SEND, SEND_IN_THREADS, VIEW
from tests.support.discord.stand_in import TOKEN, stand_in
from tests.support.programs import free_port, make_certificate
from tests.support.servers.web import COMMAND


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


def test_an_untrusted_certificate_is_named_as_the_cause(cli, monkeypatch, tmp_path):
    make_certificate(tmp_path)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "site.crt", tmp_path / "site.key")
    monkeypatch.setenv("AETHERTABLE_DISCORD_TOKEN", TOKEN)
    with stand_in(tls) as discord:
        monkeypatch.setenv("AETHERTABLE_DISCORD_API", discord.url)
        assert "does not trust the certificate" in one_sentence(cli("discord", status=1))


def test_a_refused_gateway_is_told_and_tried_until_it_answers(discord, cli):
    discord.gateway.is_blocked = True
    with subprocess.Popen(
        [*COMMAND, "discord", "--json"],
        env=os.environ | {"AETHERTABLE_DISCORD_TOKEN": TOKEN},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            assert "keeps trying: the reply had status 403" in process.stderr.readline()
            discord.gateway.is_blocked = False
            assert "add_url" in process.stdout.readline()
        finally:
            process.terminate()
        assert process.stderr.read() == "The bot has reached Discord's gateway.\n"

import logging
import os

import pytest

from aethertable.discord.gateway import interactions, replier
from tests.support.discord.stand_in import stand_in
from tests.support.programs import PATIENCE


@pytest.fixture
def discord(monkeypatch, caplog):
    """The stand-in for Discord. Any error that the bot logs fails the test."""
    # On a busy machine the bot would otherwise give up on dialogs and suggestions.
    for module in (interactions, replier):
        monkeypatch.setattr(module, "SECONDS_TO_THINK", PATIENCE)
    # The stand-in speaks plain HTTP, and loading the system's certificates is slow.
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)
    with stand_in() as discord:
        monkeypatch.setenv("AETHERTABLE_DISCORD_API", discord.url)
        yield discord
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture
def bot(discord, migrated_sqlite):
    with discord.bot(migrated_sqlite) as host:
        yield host


@pytest.fixture
def party(discord, bot, site):
    """Gives Ana and Ben, who are in the channel, and Cy, who is on the web."""
    return lambda game="wands", **more: discord.party(site, game, **more)

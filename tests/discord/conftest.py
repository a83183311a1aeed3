import logging

import pytest

from tests.support.discord.stand_in import stand_in


@pytest.fixture
def discord(monkeypatch, caplog):
    with stand_in() as discord:
        monkeypatch.setenv("AETHERTABLE_DISCORD_API", discord.url)
        yield discord
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture
def bot(discord, sqlite):
    with discord.bot(sqlite) as host:
        yield host


@pytest.fixture
def party(discord, bot, site):
    """Gives Ana and Ben, who are in the channel, and Cy, who is on the web."""
    return lambda game="wands", **more: discord.party(site, game, **more)

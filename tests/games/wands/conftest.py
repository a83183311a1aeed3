import pytest

from aethertable import Table


def crew(**settings):
    table = Table("wands", player="Ana", settings=settings, seed=1)
    table.join("Ben")
    table.play("create-character", seat="Ana", name="Vex", sneak=2, steal=2, flee=1)
    table.play("create-character", seat="Ben", name="Bram", fight=2, flirt=2, summon=1)
    return table


@pytest.fixture
def one_shot():
    return crew()


@pytest.fixture
def campaign():
    return crew(mode="campaign")


@pytest.fixture
def downtime(campaign):
    campaign.play("roll-factors")
    campaign.play("end-heist", outcome="success")
    return campaign

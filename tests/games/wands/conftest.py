import pytest

from tests.support.tables import crew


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

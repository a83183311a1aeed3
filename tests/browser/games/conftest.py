import pytest


@pytest.fixture
def animated():
    """Each game's scene is played with animations, as most people play."""
    return True

import pytest

from aethertable import Table
from tests.support.playing import crew


@pytest.fixture
def table():
    """No GM: Ana plays Vex, Ben plays Bram, and Cy watches."""
    return crew("Cy")


@pytest.fixture
def with_gm():
    table = Table("hoist", player="GM", seed=1)
    table.join("Ana")
    table.join("Ben")
    table.play("create-character", seat="Ana", name="Isa", channel=1)
    return table

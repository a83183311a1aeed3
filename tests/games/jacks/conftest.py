import pytest

from aethertable import Table


@pytest.fixture
def dream():
    table = Table("jacks", player="GM", seed=1)
    table.join("Ana")
    table.play("create-character", seat="Ana", name="Wren")
    return table

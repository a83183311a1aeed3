import pytest

from aethertable import Table


@pytest.fixture
def table():
    """An open table with a GM. Ana plays Vex, and Ben plays Bram."""
    table = Table("open", player="GM", seed=1)
    for player, name in (("Ana", "Vex"), ("Ben", "Bram")):
        table.join(player)
        table.play("create-character", seat=player, name=name)
    return table

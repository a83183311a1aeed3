import pytest

from aethertable import Table


@pytest.fixture
def table():
    """No GM: Ana plays Vex, Ben plays Bram, and Cy watches."""
    table = Table("wands", player="Ana", seed=1)
    table.join("Ben")
    table.join("Cy")
    table.play("create-character", seat="Ana", name="Vex", sneak=2, steal=2, flee=1)
    table.play("create-character", seat="Ben", name="Bram", fight=2, flirt=2, summon=1)
    return table


@pytest.fixture
def with_gm():
    table = Table("hoist", player="GM", seed=1)
    table.join("Ana")
    table.join("Ben")
    table.play("create-character", seat="Ana", name="Isa", channel=1)
    return table

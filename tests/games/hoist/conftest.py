import pytest

from aethertable import Table


@pytest.fixture
def aboard():
    """A table with a GM and one caster, who has one die in Channel."""

    def opened(profession="wavebinder", settings=None, **sheet):
        table = Table("hoist", player="GM", settings=settings, seed=1)
        table.join("Ana")
        table.play(
            "create-character",
            seat="Ana",
            name="Isa",
            profession=profession,
            **{"channel": 1} | sheet,
        )
        return table

    return opened

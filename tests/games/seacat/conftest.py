import pytest

from aethertable import Table


@pytest.fixture
def hero():
    """A table where Ilo, with 30 life, carries Spark: power 3, a price of 6."""

    def opened(skilled=True, settings=None, spell=None, **sheet):
        table = Table("seacat", player="Cat", settings=settings, seed=1)
        table.join("Ana")
        table.play("create-character", seat="Ana", name="Ilo", **{"level": 3, "life": 30} | sheet)
        if skilled:
            table.play("add-skill", name="Sparkcraft", bonus=2)
        facts = {"power": 3, "skill": "Sparkcraft", "study": "understood"} | (spell or {})
        table.play("add-spell", name="Spark", **facts)
        return table

    return opened

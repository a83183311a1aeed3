import pytest

from tests.support.tables import open_table


@pytest.fixture
def table():
    return open_table()

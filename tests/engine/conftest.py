import pytest

from tests.support.tables import crew


@pytest.fixture
def table():
    """No GM: Ana plays Vex, Ben plays Bram, and Cy watches."""
    return crew("Cy")

"""The move for free dice, with its form."""

from collections.abc import Mapping
from typing import Any


def _usual_dice(given: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    return {"expression": ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d%")}

"""What the Python of a built-in game looks for in the game's file."""

from collections.abc import Mapping
from typing import NamedTuple


class BandsNeeded(NamedTuple):
    numbers: tuple[str, ...]
    """The names of the numbers by which the outcomes can judge, such as "Roll"."""
    keys: tuple[str, ...] = ()
    """The results that the rules tell apart, if any. Each outcome has one of these as its key."""


class Needs(NamedTuple):
    """A file that lacks any of these is refused, so the rules can count on them."""

    roles: tuple[str, ...] = ()
    """The fields that the rules use in the open, and that therefore cannot be secret."""
    family: tuple[str, ...] = ()
    """Some of those ratings, to which a file can add by putting another in the first's section."""
    numbers: tuple[str, ...] = ()
    spans: Mapping[str, tuple[int, int]] = {}
    """More numbers, each with the least and the most that the rules can work with."""
    for_each_field: Mapping[str, Mapping[str, tuple[int, int]]] = {}
    """By role, spans that are needed only while the file has that field.

    In a name, `{}` stands for the role or for the field's name.
    """
    questions: tuple[str, ...] = ()
    random_tables: tuple[str, ...] = ()
    bands: Mapping[str, BandsNeeded] = {}

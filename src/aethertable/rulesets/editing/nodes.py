"""`Node`: a value of a game file, which knows where it is written and what it is laid over."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.limits import LONGEST_NAME, LONGEST_TEXT
from aethertable.rulesets.model import Path

Layer = tuple[Path, Any]


def short_key(name: str) -> str:
    return key_of(name[: 2 * LONGEST_NAME])


class Node:
    """Its first layer wins, key by key. A value of the wrong type reads as an empty one."""

    def __init__(self, *layers: Layer) -> None:
        self.layers = layers
        first: Layer = layers[0] if layers else ((), None)
        self.path, self.value = first
        is_text = isinstance(self.value, str) and len(self.value) <= 2 * LONGEST_TEXT
        self.text: str = self.value if is_text else ""
        """A string that is far too long for any key is not searched."""

    @cached_property
    def children(self) -> dict[str, "Node"]:
        """What a table holds, by the key of each name. That includes what `false` removes."""
        layers: dict[str, list[Layer]] = {}
        for path, value in self.layers:
            if not isinstance(value, dict):
                break
            for name, each in value.items():
                layers.setdefault(short_key(name), []).append(((*path, name), each))
        return {key: Node(*each) for key, each in layers.items()}

    def __getitem__(self, key: str) -> "Node":
        return self.children.get(key) or Node()

    def tables(self) -> Iterator[tuple[str, "Node"]]:
        return ((key, each) for key, each in self.children.items() if isinstance(each.value, dict))

    @cached_property
    def items(self) -> list["Node"]:
        """What a list holds. One value alone is a list of one."""
        if isinstance(self.value, list):
            return [Node(((*self.path, place), each)) for place, each in enumerate(self.value)]
        return [self] if self.layers else []

    def find(self, path: Path) -> "Node":
        node = self
        for key in path:
            if isinstance(key, str):
                node = node[short_key(key)]
            else:
                node = node.items[key] if 0 <= key < len(node.items) else Node()
        return node

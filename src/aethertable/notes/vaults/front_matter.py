"""The properties at the top of a note."""

import re
from typing import Any

_YES, _NO = ("true", "yes", "y", "on", "1"), ("false", "no", "n", "off", "0")
_YES_NO = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)


def _join_surrogates(text: str) -> str:
    """Join surrogate pairs. JSON escapes an emoji as two halves, which YAML leaves apart."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _as_line(node: Any, source: str) -> str:
    """Write a YAML value on one line. An unquoted [[link]] stays a link, not a list of lists."""
    typed = source[node.start_mark.index : node.end_mark.index]
    if node.id == "scalar":
        return " ".join(_join_surrogates(node.value).split())
    if re.fullmatch(r"\[\[[^\[\]\n]*\]\]", typed):
        return typed
    if node.id == "mapping":
        pairs = ((_as_line(key, source), _as_line(value, source)) for key, value in node.value)
        return ", ".join(f"{key}: {value}" for key, value in pairs if value)
    between = ", " if all(each.id != "mapping" for each in node.value) else "; "
    return between.join(filter(None, (_as_line(each, source) for each in node.value)))


class Properties:
    """A note's front matter. Properties that are not taken end up in the card's text."""

    def __init__(self, source: str) -> None:
        self.unread = ""
        """The whole front matter, if it could not be parsed."""
        self._values: dict[str, list[str]] = {}
        self._lines: dict[str, str] = {}
        if source.strip() and not self._read(source):
            self._values, self._lines, self.unread = {}, {}, source.strip()

    def _read(self, source: str) -> bool:
        # PyYAML is slow to load, and most commands have no use for it.
        import yaml

        try:
            # An alias is copied for each use, so a small file could fill the memory.
            events = yaml.parse(source, yaml.BaseLoader) if "*" in source else ()
            if any(isinstance(each, yaml.AliasEvent) for each in events):
                return False
            root = yaml.compose(source, yaml.BaseLoader)
            if not isinstance(root, yaml.MappingNode):
                return False
            for key, node in root.value:
                name, words = _as_line(key, source), _as_line(node, source)
                nodes = node.value if isinstance(node, yaml.SequenceNode) else [node]
                texts = [
                    _join_surrogates(each.value) if each.id == "scalar" else _as_line(each, source)
                    for each in nodes[:500]
                    if each is not node or each.id == "scalar"
                ]
                known_as = name.lower()
                if known_as == "secret" and self.has(known_as):
                    return False
                self._values.setdefault(known_as, []).extend(filter(None, texts))
                lines = (self._lines.get(known_as), words and f"{name}: {words}")
                self._lines[known_as] = "\n".join(filter(None, lines))
        except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
            return False
        return True

    def has(self, *keys: str) -> bool:
        return all(key in self._values for key in keys)

    def peek(self, key: str) -> list[str]:
        return self._values.get(key, [])

    def first(self, key: str) -> str:
        return next(iter(self.peek(key)), "")

    def take(self, key: str) -> list[str]:
        """Remove a property if it has any values, and return them."""
        if not self.peek(key):
            return []
        del self._lines[key]
        return self._values.pop(key)

    def take_first(self, key: str) -> str:
        return next(iter(self.take(key)), "")

    def take_flag(self, key: str) -> bool | None:
        """Remove and return a property that says yes or no. Any other is left, and gives None."""
        value = _YES_NO.get(self.first(key).lower())
        if value is not None:
            self.take(key)
        return value

    def take_as_text(self, key: str) -> str:
        """Remove and return a property as text. This suits one that is a mapping."""
        return self._lines.pop(key, "")

    def rest(self) -> list[str]:
        return [line for line in self._lines.values() if line]

"""Finding and replacing a name in the sentences of a game file, which a renaming leaves alone."""

import re
from collections.abc import Iterator

from aethertable.rulesets.editing.rewriting import rewritten
from aethertable.rulesets.editing.sources import Source
from aethertable.rulesets.editing.values import with_value
from aethertable.rulesets.model import Path

_PROSE = {
    *("about", "blurb", "help", "hint", "needs", "prompt", "say", "story", "text", "verb"),
    *("title", "warning", "printed", "borrowed", "ruling"),
}
_NOT_PROSE = r"\{[^{}]*\}|\[\[[^\[\]]*\]\]"


def sentences_in(value: object, path: Path = ()) -> Iterator[tuple[Path, str]]:
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from sentences_in(each, (*path, key))
    elif isinstance(value, str) and _is_prose(path):
        yield path, value


def _is_prose(path: Path) -> bool:
    """The game's own title is a name, and so is left alone."""
    keys = [each for each in path if isinstance(each, str)]
    return bool(keys) and keys[-1] in _PROSE and path != ("title",)


def with_word(sentence: str, old: str, new: str) -> str:
    """Replace a whole word, but not in braces, nor where it is part of the new name already."""
    if not old or old not in sentence:
        return sentence
    names = "|".join(map(re.escape, sorted((old, new), key=len, reverse=True)))
    pattern = rf"{_NOT_PROSE}|(?<!\w)(?:{names})(?!\w)"
    return re.sub(pattern, lambda found: new if found[0] == old else found[0], sentence)


def reword(text: str, old: str, new: str) -> str:
    source = Source(text)
    wanted = source.document
    for path, sentence in sentences_in(source.document):
        if (reworded := with_word(sentence, old, new)) != sentence:
            wanted = with_value(wanted, path, reworded)
    return rewritten(source, wanted).text

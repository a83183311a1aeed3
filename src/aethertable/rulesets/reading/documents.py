"""A game file's TOML as dictionaries, and laying one set of entries over another."""
# ruff: noqa: E501

import re
import tomllib
from functools import lru_cache
from typing import Any

from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.limits import MOST_CHARACTERS
from aethertable.rulesets.reading.mistakes import BadGameFile, Mistake

Document = dict[str, Any]

_MOST_DOTS = 100
"""tomllib takes quadratic time over one long dotted key."""
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_CURLY = "“”‘’„«»"
_ADVICE = {
    "Invalid value": 'A value should come here. Put words in quotation marks, as in "2d6"',
    "Expected '='": 'Write a name, then =, then its value. A name with a space takes quotes, as in "Fate points"',
    "Expected ']": 'Close the heading with ]. A name with a space takes quotes, as in [moves."Slip past"]',
    "Unclosed array": "A list needs a comma between its items, and a ] at its end",
    "Unclosed inline": "Put commas between the keys in { }, and close it on the same line",
    "Invalid initial": 'A name should come here. Keep a { } on one line, with no comma at its end, and quote a name with an accent',
    "Illegal character '\\n'": "A quotation mark is not closed on this line",
    "Unterminated string": "A quotation mark is not closed",
    'Expected "\'"': "A quotation mark is not closed",
    "Cannot": "This name is already used above; give each entry a name of its own",
    "Duplicate": "This key is given twice; remove one",
    "Expected newline": "The line goes on after its value. Put words in quotation marks, and # before a comment",
    "Invalid statement": 'A line starts with a name, a [heading] or a #. Put a name with an accent or a sign in quotes',
    "Unescaped": "Write \\\\ for a backslash",
}  # fmt: skip


def tidied(text: str) -> str:
    """A file's text without the marks that an editor adds."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@lru_cache(maxsize=32)
def parse_document(text: str) -> Document:
    """Read a file's TOML. Callers share the result, so none may change it."""
    if len(text) > MOST_CHARACTERS:
        fault = f"A game file holds at most {MOST_CHARACTERS:,} characters, not {len(text):,}."
        raise BadGameFile(Mistake(1, fault))
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if line.count(".") > _MOST_DOTS and len(re.findall(r"\.[^.]", line)) > _MOST_DOTS:
            raise BadGameFile(Mistake(number, f"A line holds at most {_MOST_DOTS} full stops."))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadGameFile(_in_plain_words(str(error), lines)) from None
    except (ValueError, RecursionError):
        fault = "The file has a number that is far too long, or brackets that go far too deep."
        raise BadGameFile(Mistake(1, fault)) from None


def _in_plain_words(error: str, lines: list[str]) -> Mistake:
    found = _PLACE.fullmatch(error)
    fault, line, column = found.groups() if found else (error, None, None)
    number = int(line or len("\n".join(lines).rstrip().split("\n")))
    here = lines[number - 1][int(column or 1) - 1 :][:1]
    if lines[0].lstrip().startswith(("{", "<", "%PDF", "PK")):
        return Mistake(1, "This is not a game file. One is plain text, and starts with format = 1.")
    if lines[number - 1].lstrip().startswith("```"):
        return Mistake(number, "Remove this line of backticks, which a chat puts around a file.")
    if here and here in _CURLY:
        return Mistake(number, f'Write a straight quotation mark, ", in place of the curly {here}.')
    if here.isspace() and here not in " \t":
        return Mistake(number, "This line has a space that cannot break; type a plain space.")
    advice = next((words for start, words in _ADVICE.items() if fault.startswith(start)), "")
    where = f" (at character {column})" if column else ""
    return Mistake(number, f"{advice or 'This is not TOML'}{where}.")


def laid_over(base: Document, own: Document) -> Document:
    """Merge two tables. `own` wins, key by key, and its `false` removes an entry of `base`."""
    merged, spellings = dict(base), {key_of(name): name for name in base}
    for written, value in own.items():
        name = spellings.get(key_of(written), written)
        was = merged.get(name)
        if value is False and was is not None and was is not True:
            del merged[name]
        elif isinstance(value, dict) and isinstance(was, dict) and _is_same_kind(was, value):
            merged[name] = laid_over(was, value)
        else:
            merged[name] = value
    return merged


def _is_same_kind(was: Document, now: Document) -> bool:
    """A field or an option of another kind has other keys, so it replaces the first outright."""
    return bool(now.get("kind", was.get("kind")) == was.get("kind")) and not (
        "from" in now and "kind" in was
    )

"""Parses the labels in a roll. A label ends where anything that could be notation begins."""

import re
from collections.abc import Sequence
from functools import cache

from aethertable.dice.expressions.tree import Labelled, Term
from aethertable.dice.notation.advice import NEVER_A_LABEL
from aethertable.dice.notation.comparisons import EACH, TOTAL
from aethertable.dice.notation.scanner import COMPARISON, DICE, OPERAND, Scanner, plain_signs, token
from aethertable.text.phrases import one_line

_EDGE_WORDS = r"(?:(?:with|at)\s+|w/\s*)?(?:(?:dis)?adv(?:antage)?|dis)\b\.?"
EDGE = token(rf"\s*+(?:\({_EDGE_WORDS}\)|\[{_EDGE_WORDS}\]|,?\s*+(?<![^\W\d]){_EDGE_WORDS})")
VERSUS = token(rf"\s*+,?\s*+(?<![^\W\d])(?:vs|versus)\.?\s*(?:(?:ac|dc|tn)\s*)?(?={OPERAND})")
NEXT_ROLL = token(rf"\s*+[,;](?=\s*[/!]r|{OPERAND})(?=(?:[^#]|(?<=@\{{)#)*{DICE})")

_IN_BRACKETS = token(r"\s*\[([^\[\]]*)\]")
_WORDS = token(r"\s+(?=[^\W\d_])|\s*(?=\([^\W\d_])")
_OPERATOR = rf"[-+*/](?={OPERAND})"
_NOTATION = (
    _OPERATOR,
    rf"\b(?:plus|minus|(?:multiplied|divided) by)\b|\b(?:x|times)(?={OPERAND})(?!-\D)",
    rf"{COMPARISON}\s*-?[\d@]",
    r"\[\s*[-+]\s*\]",
    *(each.pattern for each in (EDGE, VERSUS, NEXT_ROLL, EACH, TOTAL)),
)
# The sign in "AK-47" or "12/25" may or may not be an operator, so the roll is refused.
_PART_OF_A_WORD = token(rf"(?<=\S)[-*/]\s*\d+(?![\dd])|(?<=\d){_OPERATOR}|(?<=\d\s){_OPERATOR}")


@cache
def _end_of_words() -> re.Pattern[str]:
    """Compile the pattern that ends a label. It is large, so a roll with no words skips it."""
    return token("|".join((r"#", *_NOTATION, *NEVER_A_LABEL)))


def take_words(scanner: Scanner, open_brackets: Sequence[str]) -> str:
    """Consume and return the label that follows a space, or return ""."""
    if not (gap := scanner.sees(_WORDS)):
        return ""
    start, text = gap.end(), scanner.text
    found = _end_of_words().search(text, scanner.at)
    end = found.start() if found and found[0] != "#" else len(text)
    if open_brackets:
        end = start + len(re.split(r"[()\],]", text[start:end])[0])
    label = one_line(scanner.typed[start:end])
    if label:
        scanner.at = end
        if scanner.sees(_PART_OF_A_WORD):
            scanner.fail("Put + or a space between words and arithmetic, or # before a label")
    return label


def take_bracketed(scanner: Scanner) -> str:
    """Consume and return the label in square brackets that comes next, or return ""."""
    found = scanner.sees(_IN_BRACKETS)
    if not found or found[1].strip() in ("", "+", "-") or scanner.sees(EDGE):
        return ""
    if _looks_like_notation(found[1]):
        scanner.fail("Square brackets hold a label; take them off anything that should count")
    scanner.at = found.end()
    return one_line(found[1])


def _looks_like_notation(label: str) -> bool:
    """Whether a bracketed label could be notation. A sign within a word, as in "AK-47", is not."""
    plain = re.sub(r"(?<=\w)[-/](?=\w)|#", " ", label).strip()
    return plain in ("+", "-", "*", "/", "x") or bool(_end_of_words().search(plain))


def attach(term: Term, label: str) -> Term:
    """Label a term, unless the label would be taken for notation when the reading is parsed."""
    label = one_line(plain_signs(label).replace("[", "(").replace("]", ")"))
    if isinstance(term, Labelled):
        label, term = f"{term.label}, {label}", term.term
    return term if not label or _looks_like_notation(label) else Labelled(term, label)

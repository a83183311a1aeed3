"""Giving an old saved roll the refs of the numbers that it names, so that it outlasts a rename."""

import re
from collections.abc import Mapping

from aethertable.text.names import plain_spelling

_NAME = re.compile(r"[@＠](?:\{([^}]*)\}|[\"“]([^\"”]*)[\"”])?")
_WORD = re.compile(r"\w+")
_LONGEST_ROLL = 500
_LONGEST_NAME = 250


def with_refs(expression: str, ids: Mapping[str, str]) -> str:
    """`ids` has the id of each number, by the plain spelling of its name."""
    pieces, done = [], 0
    for sign in _NAME.finditer(expression):
        start = sign.end()
        if quoted := sign[1] or sign[2]:
            names = {start: quoted}
        else:
            words = _WORD.finditer(expression, start, start + _LONGEST_NAME)
            names = {word.end(): expression[start : word.end()] for word in words}
        # A roll means the longest run of words that names a number.
        end = max((end for end in names if plain_spelling(names[end]) in ids), default=0)
        if end and sign.start() >= done:
            id = ids[plain_spelling(names[end])]
            pieces += [expression[done : sign.start()], f"@{{#{id}}}"]
            done = end
    rewritten = "".join(pieces) + expression[done:]
    return rewritten if len(rewritten) <= _LONGEST_ROLL else expression

"""Reads durations and casting times from words, such as "3 rounds" or "until dawn"."""

import re
from math import ceil
from typing import NamedTuple

from aethertable.text.names import fold

MINUTES = {"minute": 1, "hour": 60, "day": 1_440, "week": 10_080, "month": 43_200, "year": 525_600}
_UNITS = {
    "min": "minute",
    "hr": "hour",
    "h": "hour",
    "turn": "round",
    "action": "round",
    "rd": "round",
    "sec": "second",
}
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS: dict[str, float] = {word: n for n, word in enumerate(_NUMBER_WORDS.split(), 1)}
_NUMBERS |= {"a": 1, "an": 1, "half a": 0.5, "half an": 0.5}
_AMOUNT = (
    rf"\b(\d{{1,6}}(?:\.\d+)?|{'|'.join(_NUMBERS)})? ?"
    rf"({'|'.join([*MINUTES, *_UNITS, 'round', 'second'])})s?\b"
)

_NO_TIME = r"[-/0]*|n[/.]?a|none|nil|no|not applicable|inst(ant(ly|aneous(ly)?)?)?|immediate(ly)?"
_ONE_ACTION = (
    r"((an?|one|1) )?((bonus|free|full|quick|single|standard|swift) )?"
    r"(action|reaction|moment|word|breath|gesture)|free|swift|quick"
)


class Duration(NamedTuple):
    """A duration or a casting time. Words that give no amount of time become a `condition`."""

    rounds: int = 0
    minutes: int = 0
    condition: str = ""

    @classmethod
    def read(cls, text: str) -> "Duration":
        typed = fold(text).rstrip(".")
        if re.fullmatch(_NO_TIME, typed):
            return cls()
        if not re.fullmatch(rf"(?:{_AMOUNT}(?:,? and |,? )?){{1,4}}", typed):
            return cls(condition=text)
        rounds = minutes = 0.0
        for number, word in re.findall(_AMOUNT, typed):
            count, unit = float(_NUMBERS.get(number) or number or 1), _UNITS.get(word, word)
            if unit == "round" or (unit == "second" and count < 60):
                rounds += count if unit == "round" else 1
            else:
                minutes += count / 60 if unit == "second" else count * MINUTES[unit]
        return cls(minutes=ceil(minutes)) if minutes else cls(rounds=ceil(rounds))


def is_slow(casting_time: str) -> bool:
    """Whether a cast may take more than a round. Unrecognised words count as slow."""
    time = Duration.read(casting_time)
    if time.condition:
        return not re.fullmatch(_ONE_ACTION, fold(casting_time).rstrip("."))
    return time.rounds > 1 or time.minutes > 0

"""Brings a change that someone else made to a table's rules into a draft of them."""

from aethertable.refusal import Refusal
from aethertable.rulesets.limits import MOST_CHARACTERS
from aethertable.text.merge import MergeConflict, merged
from aethertable.value import Value


class MergeRequest(Value):
    text: str
    since: str
    theirs: str


def merge(asked: MergeRequest) -> dict[str, str]:
    if max(map(len, (asked.text, asked.since, asked.theirs))) > MOST_CHARACTERS:
        raise Refusal("limit", f"A game file holds at most {MOST_CHARACTERS:,} characters.")
    try:
        return {"text": merged(asked.since, asked.theirs, asked.text, keep_both=False)}
    except MergeConflict:
        fault = "You both changed the same part, so the two cannot be joined"
        raise Refusal("changed", f"{fault}; replace theirs, or discard the draft.") from None

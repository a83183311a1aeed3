"""Refusing links to secret sheets in names and fields.

Those texts are shown as they were typed, so `[[Duke|a stranger]]` would give the Duke away.
"""

from collections.abc import Iterator

from aethertable.engine.model.entries import Change
from aethertable.engine.model.links import Links
from aethertable.engine.model.options import linking_options
from aethertable.engine.model.records import Kinds
from aethertable.engine.rules.questions import Question
from aethertable.engine.rules.turn import Turn
from aethertable.notes.markdown.wikilinks import links_in
from aethertable.refusal import Refusal
from aethertable.text.phrases import quoted


def require_no_secret_links(turn: Turn, kinds: Kinds) -> None:
    texts = (text for change in turn.changes for text in _plain_texts(change, kinds))
    for link in (link for text in texts for link in links_in(text) if not link.shows_its_name):
        if (sheet := Links(turn.state).target(link)) and sheet.secret:
            raise Refusal(
                "secret",
                f"Links work only in a card's text, notes and chat, so {quoted(link)} would give"
                f" away {sheet.name} here; write the words alone.",
            )


def _plain_texts(change: Change, kinds: Kinds) -> Iterator[str]:
    kind = kinds[change.kind]
    if change.now and not issubclass(kind, Question):
        linking = {each.name for each in linking_options(kind)}
        for name, value in change.now.items():
            lines = value if isinstance(value, list | tuple) else [value]
            yield from (line for line in lines if isinstance(line, str) and name not in linking)

"""Makes an edit to a draft, and draws the page of forms that is open."""

import re
from dataclasses import dataclass, field

from aethertable.present.workshop.controls import Control
from aethertable.present.workshop.drafts import Draft, draft_of
from aethertable.present.workshop.edits import Edited, edited
from aethertable.present.workshop.places import Place, Shelf
from aethertable.present.workshop.remedies import Remedy, remedy_for, rewording
from aethertable.refusal import Refusal
from aethertable.rulesets.reading.lines import lines_of
from aethertable.rulesets.reading.mistakes import BadGameFile, Mistake
from aethertable.value import Reply, Value
from aethertable.web import replies
from aethertable.web.pages.templating import macro

_MOST_ON_A_PAGE = 60_000
"""The limit on a page's entries times its names, since each entry can have menus of them all."""
_FEWEST_NAMES = 100
_HOW_IT_IS_WRITTEN = re.compile(r", as in (?:\[[a-z]+\.|[a-z][\w.]* = ).*(?=\.$)")


class Edit(Value):
    id: str
    typed: tuple[str, ...] = ()


class FormsRequest(Value):
    text: str
    page: str = ""
    opened: frozenset[str] = frozenset()
    """The ids of the entries whose rare parts are in sight."""
    edit: Edit | None = None
    since: str | None = None


class FormsReply(Reply):
    text: str | None
    """The new text, if an edit has changed it."""
    title: str
    page: str
    html: str
    focus: str
    refusal: str
    mistakes: tuple[replies.Mistake, ...]
    line: int
    """The line at which the page's part of the text starts."""


@dataclass
class View:
    """What the forms show besides the draft's values."""

    opened: frozenset[str]
    faults: dict[str, list[str]] = field(default_factory=dict)
    """The messages to show in place, by the id of a control, an entry or a group."""
    mistakes: list[tuple[Mistake, Place | Shelf | None, str, str]] = field(default_factory=list)
    """Each mistake, with its page and the id of its place if it has a form, and its words there."""
    remedy: Remedy | None = None

    rewording = staticmethod(rewording)

    def has_faults(self, id: str) -> bool:
        return any(each == id or each.startswith((f"{id}.", f"{id}/")) for each in self.faults)

    def shows(self, place: Place, part: Control | Shelf) -> bool:
        if isinstance(part, Shelf):
            fold, is_set, id = part.group.fold, bool(part.entries or part.inherited), part.id
        else:
            fold, is_set, id = part.fold, part.key in place.data, place.id_of(part.id)
        is_wanted = fold == "never" or (fold == "if empty" and is_set)
        return is_wanted or place.id in self.opened or self.has_faults(id)


def forms(asked: FormsRequest) -> FormsReply:
    first = draft = draft_of(asked.text)
    done, refusal = Edited(draft.text), ""
    if asked.edit:
        try:
            done = _edited(draft, asked.edit, asked.since)
            draft = draft if done.text == draft.whole_text else draft_of(done.text)
        except Refusal as refused:
            refusal = refused.message
    view, top = _view_of(draft, asked.opened), draft.top
    page = top and _page(top, done.page or asked.page)
    is_too_long = page is not None and _is_too_long(page)
    html = macro("workshop", "editor")(draft, page, view, is_too_long)
    bad = draft.checked
    return FormsReply(
        text=None if draft is first else draft.text,
        title=str(top.data.get("title", "")) if top else "",
        page=page.id if page else asked.page,
        html=html,
        focus=done.focus,
        refusal=refusal,
        mistakes=replies.mistakes_in(bad) if isinstance(bad, BadGameFile) else (),
        line=lines_of(draft.text).get(page.path, 1) if page else 1,
    )


def _edited(draft: Draft, edit: Edit, since: str | None) -> Edited:
    if draft.top is None:
        raise Refusal("invalid", "The forms cannot change a text that cannot be read.")
    is_readable = since is not None and draft_of(since).top is not None
    return edited(draft.whole_text, draft.top, edit.id, edit.typed, since if is_readable else None)


def _page(top: Place, id: str) -> Place | Shelf:
    """An entry that has gone gives way to its chapter."""
    return (top.find(id) or top.find(id.partition(".")[0]) or top).page


def _is_too_long(page: Place | Shelf) -> bool:
    if isinstance(page, Place):
        entries = [page, *page.questions_asked] if page.shelf else []
    else:
        entries = [] if page.group.paged else page.entries
    drawn = (each for entry in entries for each in entry.within())
    return sum(max(len(each.names), _FEWEST_NAMES) for each in drawn) > _MOST_ON_A_PAGE


def _view_of(draft: Draft, opened: frozenset[str]) -> View:
    view, bad = View(opened), draft.checked
    if not isinstance(bad, BadGameFile):
        return view
    view.remedy = remedy_for(bad)
    for mistake in bad.mistakes:
        path = bad.paths.get(mistake)
        near, id = draft.top.nearest(path) if draft.top and path else (None, "")
        if near is None or id == near.page.id == "game":
            view.mistakes.append((mistake, None, "", mistake.message))
        else:
            message = _by_its_label(_HOW_IT_IS_WRITTEN.sub("", mistake.message), near, id)
            view.mistakes.append((mistake, near.page, id, message))
            view.faults.setdefault(id, []).append(message)
    return view


def _by_its_label(message: str, near: Place | Shelf, id: str) -> str:
    """A message that starts with a key of the file starts with the label of its control instead."""
    first, _, rest = message.partition(" ")
    for control in near.controls if isinstance(near, Place) else ():
        if control.key == first and id.endswith(f"/{control.id}"):
            return f"“{control.label}” {rest}"
    return message

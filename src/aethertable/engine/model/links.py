"""Storing `[[links]]` by id, and showing each reader only the names that they may know.

When a link is written it is *tied*: the id of its sheet is stored inside it. When it is read it is
*drawn*: with the sheet's current name, or as plain words if the sheet is hidden from the reader. A
link that names no sheet yet is tied to its writer, and leads to the first sheet of that name that
the writer can see.
"""

import re
from collections.abc import Callable, Collection
from functools import partial

from msgspec.structs import replace

from aethertable.engine.model.audiences import is_within, private_audience, sees
from aethertable.engine.model.entries import Audience
from aethertable.engine.model.options import linking_options
from aethertable.engine.model.records import R, Record, Seat, Sheet
from aethertable.engine.model.sheet_names import SheetNames
from aethertable.engine.model.state import State
from aethertable.notes.markdown.wikilinks import (
    Link,
    can_be_linked,
    links_in,
    pieces_of,
    untied,
    with_links,
)
from aethertable.text.merge import Span, moved_spans

_TABLE_ROW = re.compile(r"(?m)^ *\|")


def linking_texts(record: Record) -> dict[str, str]:
    """A record's texts that contain links, by field name."""
    texts = ((each.name, getattr(record, each.name)) for each in linking_options(type(record)))
    return {name: text for name, text in texts if "[[" in text}


def has_links(record: Record) -> bool:
    return bool(linking_texts(record))


def _writer_of(link: Link) -> tuple[str, ...]:
    """A link's writer, as an audience. A GM's link names no seat, so it passes to the next GM."""
    return (link.tie[1:],) if link.tie[1:] else ()


class Links:
    """Ties and draws links for one seat. With no seat, the reader sees all of `state`."""

    def __init__(self, state: State, seat: Seat | None = None) -> None:
        self.state, self.seat = state, seat

    @property
    def _names(self) -> SheetNames:
        return self.state.seen_by(self.seat).cached(SheetNames)

    def _tied_sheet(self, link: Link) -> Sheet | None:
        """The sheet that a link means. All readers agree, so no namesake can replace a secret."""
        if link.tie.startswith("#"):
            sheet = self.state.find(link.tie[1:])
            return sheet if isinstance(sheet, Sheet) else None
        uses = self.state.cached(SheetNames).uses(link)
        if link.tie:
            known = (each for each in uses if is_within(_writer_of(link), each.known_to))
            return next((each.sheet for each in known), None)
        return min((each.sheet for each in uses), key=lambda each: each.secret, default=None)

    def target(self, link: Link) -> Sheet | None:
        """The sheet that a link opens for this seat: its own, or else one with the name shown."""
        sheet = self._tied_sheet(link)
        if sheet and sees(self.seat, sheet.audience):
            return sheet
        return self._names.meant_by(link) if link.shows_its_name else None

    # Reading

    def draw(self, text: str, readers: Audience = None) -> str:
        """Stored text as this seat reads it: with current names, and without hidden ones."""
        return with_links(text, self._drawer(text, readers))

    def draw_record(self, record: R) -> R:
        texts = linking_texts(record)
        drawn = {name: self.draw(text, record.audience) for name, text in texts.items()}
        return replace(record, **drawn) if drawn else record

    def targets(self, text: str, readers: Audience) -> dict[Link, Sheet]:
        """The sheet that each link in a stored text opens, keyed by the link as it is drawn."""
        drawn = self._drawer(text, readers)
        pairs = ((drawn(link), self.target(link)) for link in links_in(text))
        return {link: sheet for link, sheet in pairs if sheet and isinstance(link, Link)}

    def for_export(self, text: str) -> str:
        """Stored text with its ties, but without the names and ids that this seat may not know."""

        def known(link: Link) -> Link | str:
            drawn, sheet = self._draw_link(link), self.target(link)
            if isinstance(drawn, str):
                return drawn
            if sheet is None:
                return link if self._is_own(link) else link.untied
            # The link's words stay, for readers of the imported table who cannot see the sheet.
            return (link if link.shows_its_name else drawn)._replace(tie=sheet.ref)

        return with_links(text, known)

    def hides_any(self, text: str) -> bool:
        """Whether a text contains a name that is hidden from this seat."""
        disguised = (link for link in links_in(text) if not link.shows_its_name)
        return any(self._draw_link(link) != link.untied for link in disguised)

    def _drawer(self, text: str, readers: Audience) -> Callable[[Link], Link | str]:
        bar = "\\|" if _TABLE_ROW.search(text) else "|"

        def drawn(link: Link) -> Link | str:
            now = self._draw_link(link)
            if (
                isinstance(now, Link)
                and now.shows_its_name
                and not self._all_see_target(link, readers)
            ):
                # Other readers still see the name that was typed, so show this reader both names.
                return now if now == link.untied else Link(f"{now.inside}{bar}{link.label}")
            return now

        return drawn

    def _all_see_target(self, link: Link, readers: Audience) -> bool:
        """Whether all `readers` see the link's sheet, and so see its current name in the link."""
        sheet = self._tied_sheet(link)
        return sheet is not None and is_within(readers, sheet.audience)

    def _is_own(self, link: Link) -> bool:
        return link.tie.startswith("@") and sees(self.seat, _writer_of(link))

    def _draw_link(self, link: Link) -> Link | str:
        sheet = self._tied_sheet(link)
        if sheet and sees(self.seat, sheet.audience):
            return self._with_current_name(link.untied, sheet)
        is_known = link.shows_its_name or self._is_own(link) or not (link.tie or sheet)
        return link.untied if is_known else link.words

    def _with_current_name(self, link: Link, sheet: Sheet) -> Link | str:
        if link.reading_of(sheet.name) is not None:
            return link
        if not can_be_linked(sheet.name):
            return sheet.name if link.shows_its_name else link.words
        former = self.state.cached(SheetNames).former_names(sheet)
        return link.to(sheet.name, next(filter(None, map(link.reading_of, former)), link.target))

    # Writing

    def tie(
        self, typed: str, readers: Audience, before: str = "", drawn_by: "Links | None" = None
    ) -> str:
        """Tie the links in typed text. Links that an edit keeps from `before` keep their ties."""
        if "[[" not in typed and "[[" not in before:
            return typed
        typed, pieces, done = untied(typed), [], 0
        for (start, end), link in (drawn_by or self)._kept_links(before, typed, readers):
            pieces += [self._tie_new_links(typed[done:start], readers), str(link)]
            done = end
        return "".join(pieces) + self._tie_new_links(typed[done:], readers)

    def tie_record(self, record: R, before: R | None = None) -> R:
        """Tie any links in a record that a rule or an import has written without ties."""
        texts = {}
        for name, text in linking_texts(record).items():
            old = set(links_in(getattr(before, name))) if before else ()
            texts[name] = self._tie_new_links(text, record.audience, old)
        return replace(record, **texts)

    def _tie_new_links(self, text: str, readers: Audience, old: Collection[Link] = ()) -> str:
        def tied(link: Link) -> Link:
            if link.tie or link in old:
                return link
            if sheet := self._names.meant_by(link, readers):
                return link._replace(tie=sheet.ref)
            writer = "".join(private_audience(self.seat)) if self.seat else ""
            return link if link.dice else link._replace(tie=f"@{writer}")

        return with_links(text, tied)

    def with_known_name(self, link: Link, readers: Audience) -> Link:
        """Update a link to the name that its readers see, so that new readers get no older name."""
        drawn = self._draw_link(link)
        if isinstance(drawn, Link) and self._all_see_target(link, readers):
            return drawn._replace(tie=link.tie)
        return link

    def with_known_names(self, record: R) -> R:
        with_known_name = partial(self.with_known_name, readers=record.audience)
        texts = linking_texts(record)
        return replace(
            record, **{name: with_links(text, with_known_name) for name, text in texts.items()}
        )

    def _kept_links(self, before: str, typed: str, readers: Audience) -> list[tuple[Span, Link]]:
        """Find each stored link that is still in the typed text, as a link or as plain words."""
        shown, links, spans, length = [], dict[Link, Link](), [], 0
        drawer = self._drawer(before, readers)
        for piece in pieces_of(before):
            drawn = piece if isinstance(piece, str) else drawer(piece)
            if isinstance(piece, Link) and isinstance(drawn, Link):
                links.setdefault(drawn, piece)
            elif isinstance(piece, Link):
                spans.append(((length, length + len(drawn)), piece))
            shown.append(str(drawn))
            length += len(shown[-1])
        places = moved_spans("".join(shown), typed, [span for span, _ in spans]) if spans else []
        found = [(place, link) for place, (_, link) in zip(places, spans, strict=True) if place]
        at = 0
        for piece in pieces_of(typed):
            end = at + len(str(piece))
            if isinstance(piece, Link):
                # Words that have been put in brackets are a new link.
                found = [each for each in found if not (at < each[0][1] and each[0][0] < end)]
                found += [((at, end), links[piece])] if piece in links else []
            at = end
        return sorted(found, key=lambda each: each[0])

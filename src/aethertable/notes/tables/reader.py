"""Finds all the random tables in a text, and the lines that belong to none of them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from aethertable.dice.notation.scanner import ANY_DICE, DICE, token
from aethertable.notes.markdown.wikilinks import without_links
from aethertable.notes.tables.cells import delimited_grids, markdown_grids
from aethertable.notes.tables.grids import listings_in
from aethertable.notes.tables.markup import lines_of, split_into_rows
from aethertable.notes.tables.numbered_lists import numbered_listings
from aethertable.notes.tables.plain_lists import first_line_is, is_title, plain_listings
from aethertable.notes.tables.random_table import RandomTable, fit_dice, unreadable
from aethertable.notes.tables.rows import Line, Listing, Reading, follows
from aethertable.notes.tables.weights import with_inner_numbers
from aethertable.text.names import plain_spelling

MOST_TABLES = 300

_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_LINK_TO_A_HEADING = re.compile(r"\[\[[^\[\]#]{0,200}#")
_DICE_IN_A_TITLE = token(rf"[(\[]?{DICE}[)\]]?")
_ONLY_ONES = re.compile(r"1[.)]\s")
_NUMBER = re.compile(r"\d+[.)]\s")
_STARTS_WITH_A_RANGE = re.compile(r"(?m)^\d+ ?[-–] ?\d")
_PLAIN_ROLL_HEADING = token(r"\W*(?:roll|die|dice)\W*")
_LONGEST_TITLE = 100
_LONG_ROW = 60
_PAGE_LENGTH = 3_000
_MARKUP_PER_ROW = 12


class Tables(NamedTuple):
    """A text's tables, those that name their dice first. If none is found, one holds the fault."""

    tables: tuple[RandomTable, ...]
    aside: tuple[str, ...]
    """Each line that is no part of a table, and is not a heading."""
    titles: tuple[str, ...]
    """Each plain line that was taken for the title of a table."""

    def called(self, name: str) -> list[RandomTable]:
        """Find the tables with this title or, failing that, this heading or block id."""
        wanted = _spelling(name)
        titled = [each for each in self.tables if _spelling(each.title) == wanted]
        named = (each for each in self.tables if wanted in map(_spelling, each.names))
        return titled or list(named)


def _spelling(name: str) -> str:
    return plain_spelling(name.replace("#", " ")) or name


class _Section(NamedTuple):
    headings: tuple[str, ...]
    """The headings that the section is under, outermost first and its own last."""
    lines: list[Line]


class _Candidate(NamedTuple):
    """A listing with its surroundings, which may name its dice and give it a title."""

    listing: Listing
    section: _Section
    title: Line | None
    prose: list[str]
    """Some of the lines above the listing, nearest first."""
    is_first: bool


_Fitted = tuple[_Candidate, RandomTable]


@lru_cache(maxsize=512)
def read_tables(text: str, reading: Reading = "auto") -> Tables:
    lines, ids = lines_of(text)
    sections = list(_sections(lines))
    found = _join_continued(each for part in sections for each in _best_candidates(part, reading))
    if all(x.listing.layout == "bare" for x in found) and (apart := split_into_rows(text)) != text:
        return read_tables(apart, reading)
    pairs = _without_prose([(each, _table_of(each, ids)) for each in found[:MOST_TABLES]])
    pairs.sort(key=lambda pair: not pair[1].names_its_dice)
    used = {at for each, _ in pairs for at in each.listing.used}
    used.update(each.title.at for each, _ in pairs if each.title)
    aside = (x.text for each in sections for x in each.lines if x.text and x.at not in used)
    tables = _with_titles(pairs) or [unreadable("It needs two rows or more, one to a line.")]
    titles = (each.title.text for each, _ in pairs if each.title)
    return Tables(tuple(tables), tuple(aside), tuple(titles))


def may_name_dice(text: str) -> bool:
    """Test quickly whether a text could hold a table that names its dice. Most texts cannot."""
    return "\n" in text and bool(ANY_DICE.search(text) or re.search(r"(?im)^\W*roll\W*\|", text))


def is_mostly_tables(text: str) -> bool:
    """Whether a note should be a table card. A long chapter with one table in it should not."""
    if "|" not in text and _STARTS_WITH_A_RANGE.search(text):
        read = read_tables(text)
        if not (read.aside or read.tables[0].fault):
            return True
    tables = read_tables(text).tables if may_name_dice(text) else ()
    named = [each for each in tables if each.names_its_dice]
    if not named or len(text) < _PAGE_LENGTH:
        return bool(named)
    length = sum(len(row.text) + _MARKUP_PER_ROW for each in named for row in each.rows)
    return 5 * length > 3 * len(" ".join(text.split()))


def _sections(lines: Sequence[Line]) -> Iterator[_Section]:
    path: list[tuple[int, str]] = []
    section = _Section((), [])
    for line in lines:
        if heading := _HEADING.fullmatch(line.text):
            yield section
            level = len(heading[1])
            path = [*(each for each in path if each[0] < level), (level, heading[2])]
            section = _Section(tuple(words for _, words in path), [])
        else:
            section.lines.append(line)
    yield section


def _listings(lines: Sequence[Line], reading: Reading) -> list[Listing]:
    """Find a section's listings. Each reader takes the lines that it can, and leaves the rest."""
    found: list[Listing] = []

    def unused_runs() -> list[list[Line]]:
        taken = {at for each in found for at in range(each.used[0], each.used[-1] + 1)}
        runs = groupby(lines, lambda line: line.at in taken)
        return [list(run) for is_taken, run in runs if not is_taken]

    for grid in markdown_grids(lines):
        found += listings_in(grid, reading)
    for divider in "\t;,":
        for run in unused_runs():
            for grid in delimited_grids(run, divider):
                found += listings_in(grid, reading)
    for run in unused_runs():
        if not _is_all_ones(run):
            found += numbered_listings(run, reading)
    for run in unused_runs():
        found += plain_listings(_ones_as_bullets(run), reading)
    tables = (with_inner_numbers(each, reading) for each in found if not _is_contents(each))
    return sorted(tables, key=lambda each: each.used[0])


def _is_all_ones(lines: Sequence[Line]) -> bool:
    """Whether every numbered line starts "1.", which Markdown draws as 1, 2, 3."""
    numbered = [line.text for line in lines if _NUMBER.match(line.text)]
    return len(numbered) > 1 and all(map(_ONLY_ONES.match, numbered))


def _ones_as_bullets(lines: Sequence[Line]) -> Sequence[Line]:
    if not _is_all_ones(lines):
        return lines
    return [x._replace(text=f"- {x.text[3:]}") if _ONLY_ONES.match(x.text) else x for x in lines]


def _is_contents(listing: Listing) -> bool:
    """Whether a list is a table of contents. In a split note, some links lead to other cards."""
    if listing.is_numbered or len(listing.rows) < 3 or not listing.rows[0].text.startswith("[[#"):
        return False
    return all(_LINK_TO_A_HEADING.match(row.text) for row in listing.rows)


def _candidates_in(section: _Section, reading: Reading) -> Iterator[_Candidate]:
    start, above = -1, list[Line]()
    listings = _listings(section.lines, reading)[:MOST_TABLES]
    for listing in listings:
        first = listing.used[0]
        if first > start:
            top = section.lines[0].at
            above = [x for x in section.lines[max(start + 1 - top, 0) : first - top] if x.text]
        title = _title_among(above, listing)
        prose = [line.text for line in (*reversed(above[-3:]), *above[:1])]
        yield _Candidate(listing, section, title, prose, first == listings[0].used[0])
        start = listing.used[-1]


def _best_candidates(section: _Section, reading: Reading) -> list[_Candidate]:
    """Read a section. If it is ambiguous, prefer the only reading that fits its named dice."""
    found = list(_candidates_in(section, reading))
    if not any(each.listing.is_in_doubt for each in found):
        return found
    ways = [list(_candidates_in(section, way)) for way in ("lines", "prose")]
    fitting = [way for way in ways if way and all(map(_fits_its_dice, way))]
    if not fitting and reading == "auto":
        fitting = [way for way in ways if way and all(map(_spans_its_dice, way))]
    if len(fitting) != 1:
        return found
    return [each._replace(listing=each.listing._replace(is_in_doubt=False)) for each in fitting[0]]


def _fits_its_dice(found: _Candidate) -> bool:
    table = _table_of(found, {})
    # A title that may be a row is no evidence that it is a title.
    is_sure = not found.title or first_line_is(found.title.text) == "title"
    return is_sure and table.names_its_dice and not (table.fault or table.remarks)


def _spans_its_dice(found: _Candidate) -> bool:
    """Whether the rows' numbers run from end to end of named dice, despite a gap or an overlap."""
    table = _table_of(found, {})
    if not (table.fault and table.rows and table.names_its_dice):
        return False
    totals = table.dice.totals
    return (table.rows[0].low, table.rows[-1].high) == (min(totals), max(totals))


def _title_among(above: Sequence[Line], listing: Listing) -> Line | None:
    if not above:
        return None
    line = above[-1]
    if is_title(line.text) or is_title(line.text, len(listing.rows)):
        return line
    words = line.text.strip("*_ \t,;")
    is_brief = len(words) <= _LONGEST_TITLE and words[-1:] not in ".!?" and words[:2] != "!["
    is_marked = listing.layout != "bare" or listing.is_in_doubt
    return line if is_brief and is_marked else None


def _join_continued(found: Iterable[_Candidate]) -> list[_Candidate]:
    """Join listings whose numbers continue after a heading, a page break or repeated headings."""
    merged: list[_Candidate] = []
    for each in found:
        listing = each.listing
        if merged and _continues(before := merged[-1].listing, listing):
            whole = before._replace(
                rows=before.rows + listing.rows,
                used=before.used + listing.used,
                fault=before.fault or listing.fault,
                stray=listing.stray,
            )
            merged[-1] = merged[-1]._replace(listing=whole)
        else:
            merged.append(each)
    return merged


def _continues(before: Listing, listing: Listing) -> bool:
    are_numbered = before.is_numbered and listing.is_numbered and not listing.sides
    is_alike = listing.heading in ("", before.heading)
    return are_numbered and is_alike and follows(before.rows[-1], listing.rows[0])


def _table_of(found: _Candidate, ids: dict[int, str]) -> RandomTable:
    listing, section = found.listing, found.section
    own = found.title.text if found.title else ""
    looks_like_a_title = is_title(own) or is_title(own, len(listing.rows))
    titles = [own] if looks_like_a_title and not own.endswith(".") else []
    if found.is_first:
        titles += section.headings[-1:]
    table = fit_dice(listing, titles, found.prose)
    names = [f"^{ids[at]}" for at in listing.used if at in ids]
    is_rolled = bool(_PLAIN_ROLL_HEADING.fullmatch(listing.heading)) and listing.is_numbered
    return table._replace(names=tuple(names), names_its_dice=table.names_its_dice or is_rolled)


def _without_prose(found: list[_Fitted]) -> list[_Fitted]:
    """Drop the lists and bare lines that are likely prose, given a surer table beside them."""

    def confidence(each: _Candidate, table: RandomTable) -> int:
        listing = each.listing
        has_a_column = listing.layout == "grid" and (listing.is_numbered or listing.fault)
        has_ranges = any(row.low < row.high for row in listing.rows)
        if table.names_its_dice or table.names or has_a_column or has_ranges:
            return 3
        if listing.layout != "bare" or each.title:
            return 2
        sentences = sum(row.text[-1] in ".!?" for row in listing.rows)
        is_spaced = listing.used[-1] - listing.used[0] >= 2 * len(listing.rows) - 2
        is_long = len(listing.rows) < 3 or any(len(row.text) > _LONG_ROW for row in listing.rows)
        return 0 if is_spaced and is_long and 2 * sentences > len(listing.rows) else 1

    levels = [confidence(*pair) for pair in found]
    best = Counter[int]()
    for (each, _), level in zip(found, levels, strict=True):
        best[id(each.section)] = max(best[id(each.section)], level)
    surest, titled = [], []
    for (each, table), level in zip(found, levels, strict=True):
        if level == best[id(each.section)] and (level or not any(levels)):
            surest.append((each, table))
        elif level == 2 and each.title:
            titled.append((each, table))
    return surest + titled


def _plain_title(title: str) -> str:
    words = re.sub(r"[*_`]|\[\[|\]\]", "", without_links(title))
    return " ".join(words.split()).strip(":#,; ").removeprefix("- ")[:_LONGEST_TITLE]


def _with_titles(found: list[_Fitted]) -> list[RandomTable]:
    """Give each table the shortest unique title that its headings and its own title can make."""
    in_section = Counter(id(each.section) for each, _ in found)
    in_grid = Counter(each.listing.used[0] for each, _ in found)
    paths = []
    for each, _ in found:
        own = [each.title.text] if each.title else []
        column = [each.listing.name]
        if in_grid[each.listing.used[0]] > 1:
            own += column
        elif in_section[id(each.section)] == 1 and each.section.headings:
            own = []
        words = [*each.section.headings, *own] or column
        paths.append([plain for plain in map(_plain_title, words) if plain])
    endings = Counter(tuple(path[-n:]) for path in paths for n in range(1, len(path) + 1))
    tables, taken = [], Counter[str]()
    for (each, table), path in zip(found, paths, strict=True):
        unique = (n for n in range(1, len(path)) if endings[tuple(path[-n:])] == 1)
        title = " › ".join(path[-next(unique, len(path)) :]) or "Table"
        taken[title] += 1
        title = f"{title} {taken[title]}" if taken[title] > 1 else title
        others = [*each.section.headings[-1:], each.title.text if each.title else ""]
        names = ["#".join(path[-n:]) for n in range(1, len(path) + 1)]
        names += [*map(_plain_title, others), _plain_title(each.listing.name)]
        names += [_plain_title(_DICE_IN_A_TITLE.sub("", other)) for other in others]
        tables.append(table._replace(title=title, names=(*table.names, *filter(None, names))))
    return tables

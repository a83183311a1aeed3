"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

# A cell that already starts with apostrophes gets one more, so that `unguarded` is exact.
_FORMULA = r"'*\s*[-=+@＝＋－＠]"


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    # Quoting all text keeps a cell whole where the spreadsheet splits on semicolons or tabs too.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_guarded, row) for row in rows)
    return out.getvalue()


def csv_file(rows: Iterable[Iterable[object]]) -> bytes:
    """With the byte-order mark that Excel needs to read accents."""
    return csv_text(rows).encode("utf-8-sig")


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and re.match(_FORMULA, cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if re.match(f"'{_FORMULA}", cell) else cell

"""A lab report as JSON or CSV."""

from typing import Any

from aethertable.dice.odds import Odds
from aethertable.reports.lab.grids import tail_sums
from aethertable.reports.lab.studies import Cell, Report, Result
from aethertable.text.spreadsheets import csv_text


def _at_least(odds: Odds[int]) -> dict[int, int]:
    """Count the ways to reach each value or more."""
    values = sorted(odds)
    return dict(zip(values, tail_sums([odds.ways[each] for each in values]), strict=True))


def as_json(report: Report) -> dict[str, Any]:
    if not report.study.axes:
        return _figures(report, report.study.cells[0], report.results[0])
    keys = [axis.key for axis in report.study.axes]
    cells = [
        {"options": dict(zip(keys, cell.place, strict=True))} | _figures(report, cell, result)
        for cell, result in zip(report.study.cells, report.results, strict=True)
    ]
    return {"cells": cells}


def _in_order(report: Report, figure: str, odds: Odds[Any]) -> list[Any]:
    values = report.study.readings.get(figure) or sorted(odds)
    return [value for value in values if value in odds.ways]


def _figures(report: Report, cell: Cell, result: Result) -> dict[str, Any]:
    if result.refusal:
        return {"refused": result.refusal.message}
    data: dict[str, Any] = {
        figure: {str(value): str(odds[value]) for value in _in_order(report, figure, odds)}
        for figure, odds in result.figures.items()
    }
    if report.study.simulate:
        data["simulated"] = result.figures["total"].total
    if cell.assumptions:
        data["assumptions"] = [*cell.assumptions, *report.study.constants]
    return data


def as_csv(report: Report) -> str:
    """Write one row for each value. A fraction takes two columns, so it is not read as a date."""
    study = report.study
    fraction = ["times", "simulated rolls"] if study.simulate else ["numerator", "denominator"]
    keys = [axis.key for axis in study.axes]
    rows: list[list[object]] = [[*keys, "figure", "value", *fraction, "chance", "at least"]]
    if study.cells[0].assumptions:
        rows[0].append("assumptions")
    for cell, result in zip(study.cells, report.results, strict=True):
        assumed = [" ".join([*cell.assumptions, *study.constants])] if cell.assumptions else []
        if result.refusal:
            rows.append([*cell.place, "refused", result.refusal.message, "", "", "", "", *assumed])
        for figure, odds in result.figures.items():
            reaching = {} if figure in study.readings else _at_least(odds)
            for value in _in_order(report, figure, odds):
                ways = odds.ways[value]
                ratio = (ways, odds.total) if study.simulate else odds[value].as_integer_ratio()
                tail = reaching[value] / odds.total if reaching else ""
                rows.append([*cell.place, figure, value, *ratio, ways / odds.total, tail, *assumed])
    return csv_text(rows)

"""The canonical basis."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from fcareport.core.basis import Implication
from fcareport.core.bits import Bits, bits_of, members
from fcareport.formats.write import to_csv
from fcareport.methods.certainty import Certainty
from fcareport.report.encoding import encoded, script
from fcareport.report.report import Download, Report, Section, listing
from fcareport.report.tables import Table, rule_row

NAMED_CELLS = 8
MOST_IN_BROWSER = 200_000


def implications(report: Report) -> list[Section]:
    basis = report.analysis.basis
    if basis is None:
        return [
            Section("implications", "Implications", {"supported": None, "in_browser": False}, {"implications": None})
        ]
    everything, doubt = list(basis), Doubt(report)
    supported = sum(1 for item in everything if item.support)
    numbered = list(enumerate(everything, 1))
    tables = [
        _table(report, doubt, "implications", numbered[:supported], most_pages=10),
        _table(report, doubt, "unsupported", numbered[supported:], most_pages=3),
    ]
    json, csv_rows = [], [["implication", "premise", "conclusion", "support"] + ["status"] * doubt.applies]
    names = report.analysis.context.attributes
    for number, item in numbered:
        entry: dict[str, Any] = {
            "premise": members(item.premise),
            "conclusion": members(item.conclusion),
            "support": item.support,
        }
        sides = ["; ".join([names[m] for m in entry[side]]) for side in ("premise", "conclusion")]
        if doubt.applies:
            entry["status"] = doubt.status(item)
        json.append(encoded(entry))
        csv_rows.append([str(number), *sides, str(item.support)] + [entry.get("status", "")] * doubt.applies)
    download = Download("The canonical basis", {"CSV": report.add("implications.csv", to_csv(csv_rows), compress=True)})
    data = {"supported": tables[0], "unsupported": tables[1], "in_browser": len(everything) <= MOST_IN_BROWSER}
    if data["in_browser"]:
        report.add(
            "basis.js", script("bases", report.key, [f"{item.premise:x} {item.conclusion:x}" for item in everything])
        )
    return [Section("implications", "Implications", data, {"implications": json}, [download], tables)]


class Doubt:
    """Judges implications of the working context against the incomplete one that it came from."""

    def __init__(self, report: Report) -> None:
        original, self.origins = report.analysis.dataset.context, report.analysis.treated.attributes
        self.applies, self.certainty, self.naming = (
            not original.is_complete,
            Certainty(original),
            report.naming_of(original),
        )
        self.added = report.analysis.context.all_attributes & ~original.all_attributes
        self.is_same = list(self.origins) == list(range(len(original.attributes)))

    def _sides(self, item: Implication) -> tuple[Bits, Bits]:
        premise, conclusion = (
            bits if self.is_same else bits_of(self.origins[m] for m in members(bits)) for bits in item[:2]
        )
        return premise, conclusion

    def status(self, item: Implication) -> str:
        if (item.premise | item.conclusion) & self.added:
            return "about unknown cells"
        if self.certainty.is_certain(*self._sides(item)):
            return "certain"
        return "depends" if self.certainty.is_possible(*self._sides(item)) else "refuted"

    def cell(self, item: Implication) -> str:
        status = self.status(item)
        if status != "depends":
            return {"refuted": "refuted by a dropped object"}.get(status, status)
        cells = list(islice(self.certainty.deciding_cells(*self._sides(item)), 1_000))
        named = ", ".join(
            f"({self.naming.objects.one(g)}, {self.naming.attributes.one(m)})" for g, m in cells[:NAMED_CELLS]
        )
        more = len(cells) - NAMED_CELLS
        return f"depends on {named}" + (
            f" <small>and {'at least ' * (len(cells) == 1_000)}{more} more</small>" if more > 0 else ""
        )


def _table(
    report: Report, doubt: Doubt, name: str, numbered: Sequence[tuple[int, Implication]], most_pages: int
) -> Table:
    attributes, everything = report.naming.attributes, report.analysis.context.all_attributes

    def rows(items: Iterable[tuple[int, Implication]]) -> Iterator[str]:
        for number, item in items:
            is_rest = item.premise | item.conclusion == everything and not item.support
            conclusion = "every other attribute" if is_rest else attributes(item.conclusion)
            row = rule_row("i", number, attributes(item.premise), conclusion, item.support)
            yield f"{row}<td>{doubt.cell(item)}" if doubt.applies else row

    head = report.macro("parts", "implications_head")(doubt.applies)
    return listing(name, head, rows(numbered), len(numbered), most_pages, shares_page=True)

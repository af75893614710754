"""The canonical basis."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from fcareport.core.basis import Implication
from fcareport.core.bits import Bits, bits_of, members, sizes
from fcareport.methods.certainty import Certainty
from fcareport.reading.formats.write import joined, to_csv
from fcareport.report.encoding import encoded, script
from fcareport.report.section import Download, Report, Section, listing
from fcareport.report.tables import Table, rule_row

Numbered = Sequence[tuple[int, Implication]]
NAMED_CELLS = 8
MOST_JSON_ENTRIES = 20_000_000
MOST_SCRIPT_BYTES = 10_000_000
THE_REST = "every other attribute"


def implications(report: Report) -> list[Section]:
    analysis = report.analysis
    if (basis := analysis.basis) is None:
        return [
            Section("implications", "Implications", {"supported": None, "in_browser": False}, {"implications": None})
        ]
    numbered, doubt = list(enumerate(basis, 1)), Doubt(report)
    supported = int((basis.support > 0).sum())
    tables = [
        _table(report, doubt, "implications", numbered[:supported], most_pages=10),
        _table(report, doubt, "unsupported", numbered[supported:], most_pages=3),
    ]
    json = None
    if sizes(basis.premises).sum() + sizes(basis.conclusions).sum() <= MOST_JSON_ENTRIES:
        json = [encoded(_json(item, doubt)) for _, item in numbered]
    else:
        analysis.cut(
            "The basis in report.json", f"listed only up to {MOST_JSON_ENTRIES:,} entries; the download has all"
        )
    in_browser = len(basis) * (6 + len(analysis.context.attributes) // 2) <= MOST_SCRIPT_BYTES
    if in_browser:
        report.add("basis.js", script("bases", report.key, [f"{p:x} {c:x}" for _, (p, c, _) in numbered]))
    name = report.add(
        "implications.csv", to_csv(_csv_rows(numbered, analysis.context.attributes, doubt)), compress=True
    )
    data = {"supported": tables[0], "unsupported": tables[1], "in_browser": in_browser}
    downloads = [Download("The canonical basis", {"CSV": name})]
    return [Section("implications", "Implications", data, {"implications": json}, downloads, tables)]


def _json(item: Implication, doubt: "Doubt") -> dict[str, Any]:
    entry = {"premise": members(item.premise), "conclusion": members(item.conclusion), "support": item.support}
    return entry | {"status": doubt.status(item)} if doubt.applies else entry


def _csv_rows(numbered: Numbered, names: Sequence[str], doubt: "Doubt") -> Iterator[Sequence[object]]:
    yield ["implication", "premise", "conclusion", "support"] + ["status"] * doubt.applies
    for number, item in numbered:
        conclusion = joined(names, item.conclusion) if item.support else f"({THE_REST})"
        status = [doubt.status(item)] if doubt.applies else []
        yield [number, joined(names, item.premise), conclusion, item.support, *status]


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


def _table(report: Report, doubt: Doubt, name: str, numbered: Numbered, most_pages: int) -> Table:
    attributes = report.naming.attributes

    def rows() -> Iterator[str]:
        for number, item in numbered:
            conclusion = attributes(item.conclusion) if item.support else THE_REST
            row = rule_row("i", number, attributes(item.premise), conclusion, item.support)
            yield f"{row}<td>{doubt.cell(item)}" if doubt.applies else row

    head = report.macro("implications_head")(doubt.applies)
    return listing(name, head, rows(), len(numbered), most_pages, shares_page=True)

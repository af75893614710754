"""The canonical basis."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from fcareport.core.basis import Implication
from fcareport.core.bits import Bits, bits_of, members, sizes
from fcareport.methods.certainty import Certainty
from fcareport.reading.formats.write import joined, to_csv
from fcareport.report.browser.data_script import data_script
from fcareport.report.encoding import encoded
from fcareport.report.listing import Field, Free, Labels, Listing, Numbers, Sets
from fcareport.report.report import Report
from fcareport.report.section import BASIS, File, Section
from fcareport.support.phrases import Phrase

Numbered = Sequence[tuple[int, Implication]]
NAMED_CELLS = 8
MOST_SCRIPT_BYTES = 10_000_000
THE_REST = Phrase("every other attribute")


def implications(section: Section) -> dict[str, Any]:
    analysis = section.analysis
    if (basis := section.basis()) is None:
        section.json["implications"] = None
        return {"supported": None}
    numbered, doubt = list(enumerate(basis, 1)), Doubt(section.report)
    supported = int((basis.support > 0).sum())
    section.json["implications"] = section.if_short(
        Phrase("The basis in report.json"),
        int(sizes(basis.premises).sum() + sizes(basis.conclusions).sum()) + 6 * len(basis),
        lambda: [encoded(_json(item, doubt)) for _, item in numbered],
    )
    in_browser = len(basis) * (6 + len(analysis.context.attributes) // 2) <= MOST_SCRIPT_BYTES
    if in_browser:
        script = data_script(section.report.name, "basis", [f"{p:x} {c:x}" for _, (p, c, _) in numbered])
        section.include(File("basis.js", script))
    csv = to_csv(_csv_rows(numbered, analysis.context.attributes, doubt))
    section.offer(BASIS, {"CSV": File("implications.csv", csv, may_compress=True)})
    items = [item for _, item in numbered]
    return {
        "basis": basis,
        "supported": section.listing(_listing(section, doubt, "implications", items[:supported], 1)),
        "unsupported": section.listing(_listing(section, doubt, "unsupported", items[supported:], supported + 1)),
        "in_browser": in_browser,
    }


def _json(item: Implication, doubt: "Doubt") -> dict[str, Any]:
    entry = {"premise": members(item.premise), "conclusion": members(item.conclusion), "support": item.support}
    return entry | {"status": doubt.status(item)} if doubt.applies else entry


def _csv_rows(numbered: Numbered, names: Sequence[str], doubt: "Doubt") -> Iterator[Sequence[object]]:
    yield ["implication", "premise", "conclusion", "support"] + ["status"] * doubt.applies
    for number, item in numbered:
        conclusion = joined(names, item.conclusion) if item.support else f"({THE_REST()})"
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


def _listing(section: Section, doubt: Doubt, name: str, items: list[Implication], first: int) -> Listing:
    attributes, then = section.naming.attributes, Phrase("Then")
    columns: list[Field] = [
        Sets("if", Phrase("If"), attributes, [item.premise for item in items]),
        Sets("then", then, attributes, [item.conclusion for item in items], before="→ ")
        if name == "implications"
        else Labels("then", then, [f"→ {section.say(THE_REST)}"], [0] * len(items)),
        Numbers("support", Phrase("Support"), [item.support for item in items]),
    ]
    if doubt.applies:
        columns.append(Free("status", Phrase("Unknown cells"), lambda row: doubt.cell(items[row])))
    title = BASIS if name == "implications" else Phrase("Implications of support 0")
    return Listing(name, title, "i", columns, len(items), first, shares_page=True)

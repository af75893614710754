"""The lists that a report offers as CSV files. Where report.json lacks a list, its file is checked from the table."""

import re
from collections.abc import Iterable, Sequence
from itertools import count

from fcareport.schema.part import Value
from fcareport.verify.association import association_data, lift_of, rules_to_write, true_rules
from fcareport.verify.case import Case, Rule
from fcareport.verify.claims import FalseClaim, Unchecked, afford, elements, present, require, require_equal
from fcareport.verify.decisions import decision_rules, listed_rules
from fcareport.verify.descriptions import measures
from fcareport.verify.implications import pseudo_intents
from fcareport.verify.scales import NUMBER
from fcareport.verify.settings import display_names
from fcareport.verify.statuses import association_statuses, hold_by_construction, implication_statuses

THE_REST = "(every other attribute)"
SEPARATOR = "; "
FIRST_ROW = 2
"""What a spreadsheet calls the row below the headings."""
SUBJECTS = {"implications.csv": "The canonical basis", "rules.csv": "The association rules"}
"""What `limits` calls the list in a file."""

Columns = dict[str, Iterable[object]]
"""The true cells under each heading. They are asked for only if the file has that heading."""


def _is_cut_short(case: Case, name: str) -> bool:
    """Return whether `limits` names this file, or says that only the first rows of its list are written."""
    name = name.removesuffix(".gz")
    pattern = rf"(?<![\w-]){re.escape(name)}"
    if name in SUBJECTS:
        pattern += f"|^{SUBJECTS[name]}: only the first "
    return any(re.search(pattern, message) for message in case.report.limits or ())


class ListFile:
    """A CSV file with headings. If `limits` says so, it may hold only the first rows of its list."""

    def __init__(self, case: Case, name: str) -> None:
        self.name, self.is_cut_short = name, _is_cut_short(case, name)
        self.headings, *self.rows = case.files.csv_rows(name)
        require(all(len(row) == len(self.headings) for row in self.rows), f"{name} has rows of different lengths")

    def column(self, heading: str) -> list[str]:
        place = self.headings.index(heading)
        return [row[place] for row in self.rows]

    def require_length(self, length: int) -> None:
        if not (self.is_cut_short and len(self.rows) < length):
            require_equal(len(self.rows), length, f"the number of rows of {self.name}")

    def require_columns(self, true: Columns) -> None:
        """Check each column against the true one of its heading. Fractions may be rounded."""
        for place, heading in enumerate(self.headings):
            for number, row, value in zip(count(FIRST_ROW), self.rows, true.get(heading, ())):
                cell = row[place]
                is_right = abs(float(cell) - value) <= 1e-6 if isinstance(value, float) else cell == str(value)
                if not is_right:
                    raise FalseClaim(
                        f"{self.name}, row {number}: `{heading}` is {cell!r:.80}, but should be {value!r:.80}"
                    )

    def name_other_columns(self, checked: Iterable[str]) -> None:
        """End the check as unchecked if the file has more columns than these."""
        known = set(checked)
        if others := [heading for heading in self.headings if heading not in known]:
            raise Unchecked(f"in {self.name}, the {'columns' if len(others) > 1 else 'column'} {', '.join(others)}")

    def require_list(self, length: int, true: Columns) -> None:
        self.require_length(length)
        self.require_columns(true)
        self.name_other_columns(true)

    def attribute_sets(self, heading: str, attributes: list[str]) -> list[int]:
        """Return the sets of attributes that a column names."""
        number = {name: m for m, name in enumerate(attributes)}
        if len(number) < len(attributes) or any(not name or SEPARATOR in name for name in attributes):
            raise Unchecked(f"{self.name}: its lists of names can be read in more than one way")
        sets = []
        for row, text in enumerate(self.column(heading), FIRST_ROW):
            names = set(text.split(SEPARATOR)) if text else set()
            require(names <= number.keys(), f"{self.name}, row {row}: `{heading}` names something that is no attribute")
            sets.append(sum(1 << number[name] for name in names))
        require(len(set(sets)) == len(sets), f"{self.name} has a row twice")
        return sets


def _joined(names: Sequence[str], chosen: int) -> str:
    return SEPARATOR.join([names[i] for i in elements(chosen)])


def _yes_or_no(holds: object) -> str:
    return "yes" if holds else "no"


def _concept_columns(case: Case, extents: list[int], intents: list[int]) -> Columns:
    return {
        "concept": range(len(extents)),
        "objects": map(int.bit_count, extents),
        "intent": (_joined(case.working.attributes, intent) for intent in intents),
        "extent": (_joined(case.working.objects, extent) for extent in extents),
    }


def check_concepts(case: Case, name: str) -> None:
    file, listed = ListFile(case, name), case.report.concepts
    if not listed:
        _check_unlisted_concepts(case, file)
        return
    lower_neighbours: list[list[int]] = [[] for _ in listed]
    for lower, upper in sorted(present(case.report.covers, name)):
        lower_neighbours[upper].append(lower)
    true = _concept_columns(case, case.listed_extents, case.listed_intents)
    true["stability"] = (float(item.stability) for item in listed)
    true["lower neighbours"] = (" ".join(map(str, numbers)) for numbers in lower_neighbours)
    file.require_list(len(listed), true)


def _check_unlisted_concepts(case: Case, file: ListFile) -> None:
    """Check that the rows are different concepts, and as many as `counts` says. The file's order numbers them."""
    table, total = case.table, present(case.counts.concepts, file.name)
    file.require_length(total)
    afford(len(file.rows) * table.width * table.step * 3, file.name)
    intents = file.attribute_sets("intent", case.working.attributes)
    extents = list(map(table.extent, intents))
    for row, (extent, intent) in enumerate(zip(extents, intents, strict=True), FIRST_ROW):
        require(table.intent(extent) == intent, f"{file.name}, row {row}: this is no intent of the context")
    true = _concept_columns(case, extents, intents)
    file.require_columns(true)
    if "lower neighbours" in file.headings:
        _require_lower_neighbours(case, file, extents, total)
    file.name_other_columns([*true, "lower neighbours"])


def _require_lower_neighbours(case: Case, file: ListFile, extents: list[int], total: int) -> None:
    """Check the numbers of the lower neighbours. Of those past the file's end, one can check only how many they are."""
    number = {extent: c for c, extent in enumerate(extents)}
    for row, (extent, text) in enumerate(zip(extents, file.column("lower neighbours"), strict=True), FIRST_ROW):
        neighbours, stated = case.table.lower_neighbours(extent), list(map(int, text.split()))
        within = sorted(number[lower] for lower in neighbours if lower in number)
        beyond = sorted({c for c in stated if len(extents) <= c < total})
        is_right = stated == within + beyond and len(stated) == len(neighbours)
        require(is_right, f"{file.name}, row {row}: `lower neighbours` is wrong")


def _implication_columns(case: Case, rules: list[Rule], supports: list[int]) -> Columns:
    names = case.working.attributes
    return {
        "implication": range(1, len(rules) + 1),
        "premise": (_joined(names, premise) for premise, _ in rules),
        "conclusion": (
            _joined(names, conclusion) if support else THE_REST
            for (_, conclusion), support in zip(rules, supports, strict=True)
        ),
        "support": supports,
    }


def check_implications(case: Case, name: str) -> None:
    file, listed = ListFile(case, name), case.report.implications
    if not isinstance(listed, list):
        _check_unlisted_implications(case, file)
        return
    true = _implication_columns(case, case.implications, [item.support for item in listed])
    true["status"] = (item.status for item in listed)
    true["by construction"] = (_yes_or_no(item.by_construction) for item in listed)
    file.require_list(len(listed), true)


def _check_unlisted_implications(case: Case, file: ListFile) -> None:
    """Check that the rows are different implications of the canonical basis, and as many as `counts` says."""
    table = case.table
    file.require_length(present(case.counts.implications, file.name))
    afford(len(file.rows) * table.width * table.step * 2, file.name)
    premises = file.attribute_sets("premise", case.working.attributes)
    rules, supports = [], []
    for premise in premises:
        extent = table.extent(premise)
        rules.append((premise, table.intent(extent) & ~premise))
        supports.append(extent.bit_count())
    true = _implication_columns(case, rules, supports)
    true["status"] = implication_statuses(case, rules)
    true["by construction"] = map(_yes_or_no, hold_by_construction(case, rules))
    file.require_columns(true)
    for row, premise in enumerate(premises, FIRST_ROW):
        require(premise in pseudo_intents(case), f"{file.name}, row {row}: its premise is no pseudo-intent")
    file.name_other_columns(true)


def check_association_rules(case: Case, name: str) -> None:
    file, counts, names = ListFile(case, name), true_rules(case), case.working.attributes
    expected = [case.sides(item, "a rule") for item in association_data(case).rules or ()]
    expected = expected or sorted(counts, key=lambda rule: (-counts[rule].confidence, -counts[rule].support))
    # Rules read the same if attributes share a name. They are then taken in the expected order.
    by_text: dict[tuple[str, str], list[Rule]] = {}
    for premise, conclusion in expected:
        by_text.setdefault((_joined(names, premise), _joined(names, conclusion)), []).append((premise, conclusion))
    rules = []
    for row, texts in enumerate(zip(file.column("premise"), file.column("conclusion"), strict=True), FIRST_ROW):
        require(by_text.get(texts), f"{name}, row {row}: this is no association rule of the context, or a repeated one")
        rules.append(by_text[texts].pop(0))
    true: Columns = {
        "premise": (_joined(names, premise) for premise, _ in rules),
        "conclusion": (_joined(names, conclusion) for _, conclusion in rules),
        "support": (counts[rule].support for rule in rules),
        "confidence": (counts[rule].confidence for rule in rules),
        "lift": (lift_of(case, rule) for rule in rules),
        "status": association_statuses(case, rules),
    }
    file.require_list(rules_to_write(case), true)


def check_decision_rules(case: Case, name: str) -> None:
    listed, rules = listed_rules(case), decision_rules(case)
    true: Columns = {
        "conditions": (_joined(case.working.attributes, premise) for premise, _ in rules),
        "decision": (case.decisions.attributes[decision] for _, decision in rules),
        "support": (item.support for item in listed),
        "status": (item.status for item in listed),
    }
    ListFile(case, name).require_list(len(listed), true)


def check_descriptions(case: Case, name: str) -> None:
    listed, file = present(case.decision.descriptions, name), ListFile(case, name)
    figures = [measures(case, item) for item in listed]
    texts = zip(file.column("description"), listed, strict=False)
    true: Columns = {
        "class": (case.decisions.attributes[item.decision] for item in listed),
        "description": (text if _states(case, text, item.conditions) else item.conditions for text, item in texts),
        "matched": (item.matched for item in listed),
        "right": (item.right for item in listed),
        "may be chance": (_yes_or_no(item.chance) for item in listed),
        "held out": ("" if item.held_out is None else float(item.held_out) for item in listed),
        "confidence": (float(own.confidence) for own in figures),
        "lift": (float(own.lift) for own in figures),
        "coverage": (float(own.coverage) for own in figures),
        "quality": (float(own.quality) for own in figures),
    }
    file.require_list(len(listed), true)


def _states(case: Case, text: str, conditions: list[tuple[str, str, Value]]) -> bool:
    """Return whether a text states these conditions, however it writes their numbers."""
    found = re.fullmatch(SEPARATOR.join(_condition_pattern(case, *condition) for condition in conditions), text)
    numbers = [value for _, _, value in conditions if not isinstance(value, str)]
    return found is not None and list(map(float, found.groups())) == numbers


def _condition_pattern(case: Case, column: str, relation: str, value: Value) -> str:
    """Return a regular expression for a condition in words. A number in it is a group."""
    labels = display_names(case)
    label, all_labels = labels.get(column, column), [labels.get(entry.column, entry.column) for entry, _ in case.scaled]
    name = re.escape(label)
    if all_labels.count(label) > 1 or case.given.attributes.count(label) > 1:
        name += "[₀-₉]*"
    shown = re.escape(value) if isinstance(value, str) else f"({NUMBER})"
    comparison = f" {relation.replace('>=', '≥')} {shown}"
    return f"{name}(?:{comparison})?" if value == "yes" else name + comparison

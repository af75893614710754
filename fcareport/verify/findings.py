"""The findings, counted and tested again from the objects that meet their conditions."""

from collections import Counter
from collections.abc import Iterable
from math import exp, isclose, lgamma

from fcareport.verify.case import Case
from fcareport.verify.claims import as_set, present, require, require_equal
from fcareport.verify.conditions import require_fitting_marks

LEVEL = 0.05
EQUALLY_LIKELY = 1e-7


def check_findings(case: Case) -> None:
    if not (listed := present(case.report.findings, "the findings")):
        return
    evidence = present(case.report.evidence, "the evidence of the findings")
    require_equal(len(evidence.rows), len(listed), "the number of findings with evidence")
    copies = checked_copies(case, evidence.copies)
    for i, (item, (given, then)) in enumerate(zip(listed, evidence.rows, strict=True)):
        require_fitting_marks(case, item.given, given, f"the first condition of finding {i}")
        require_fitting_marks(case, item.then, then, f"the second condition of finding {i}")
        marks = list(map(str.__add__, given, then))
        stated = item.matched, item.right, item.others, item.others_right
        require_equal(stated, _counts(marks), f"the 2 x 2 table of finding {i}")
        p = evidence.tried * exact_p(*_counts(own for g, own in enumerate(marks) if g not in copies))
        require(isclose(item.p, p, rel_tol=1e-6, abs_tol=1e-280), f"the p of finding {i} should be {p:.3g}")
        require(evidence.tried >= len(listed) and item.p <= LEVEL, f"finding {i} does not pass the test")


def checked_copies(case: Case, listed: list[int]) -> set[int]:
    """Return the objects that the test leaves out. Each must have the cells of one that it keeps."""
    rows = list(map(str.__add__, case.given.rows, case.given_decisions.rows))
    as_set(listed, len(rows), "evidence.copies")
    copies = set(listed)
    kept = {row for g, row in enumerate(rows) if g not in copies}
    require(all(rows[g] in kept for g in copies), "evidence.copies lists an object that repeats no other")
    return copies


def _counts(marks: Iterable[str]) -> tuple[int, int, int, int]:
    """Return `matched`, `right`, `others` and `others_right` from each object's two marks."""
    count = Counter(marks)
    return count["XX"] + count["X."], count["XX"], count[".X"] + count[".."], count[".X"]


def exact_p(matched: int, right: int, others: int, others_right: int) -> float:
    """Return the total probability of the tables with these margins that are no likelier than this one."""
    having = right + others_right
    total = _log_choices(matched + others, having)
    possible = range(max(0, having - others), min(having, matched) + 1)
    logarithms = {k: _log_choices(matched, k) + _log_choices(others, having - k) - total for k in possible}
    return sum(exp(own) for own in logarithms.values() if own <= logarithms[right] + EQUALLY_LIKELY)


def _log_choices(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)

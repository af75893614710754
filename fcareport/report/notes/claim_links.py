"""Checks a claim against its report, and turns it into a link to the evidence."""

from functools import partial
from xml.etree.ElementTree import Element

from fcareport.report.notes.claims import KINDS, Claim, ClaimAddress, ClaimResult
from fcareport.report.notes.html_tree import text_of
from fcareport.report.notes.library import FRONT, Library, LinkResolver
from fcareport.report.notes.study_claims import STUDY_KINDS, check_study_claim
from fcareport.support.messages import InputError, listed, quoted, suggestion
from fcareport.support.phrases import ENGLISH

PAGES_OF_COUNTS = {"reducts": "reduction", "concepts": "concepts", "covers": "concepts", "implications": "implications"}
"""The first page gives these counts, but other pages list what they count."""


def resolve_claim(resolver: LinkResolver, claim: ClaimAddress, link: Element, parent: Element) -> None:
    """Give a claim's link its address, its value and its caveat. Raises `InputError` if the claim is false."""
    if claim.kind not in KINDS and claim.kind not in STUDY_KINDS:
        advice = suggestion(claim.kind, [*KINDS, *STUDY_KINDS]) or f" The kinds are {', '.join(KINDS)}."
        raise InputError(f"there is no kind of claim {quoted(claim.kind)}.{advice}")
    report, words = resolver.report_named(claim.path), text_of(link)
    result = _checked(resolver.library, report, claim, words)
    if result is None:
        return
    link.attrib = {"class": "claim", "href": _address_of_evidence(resolver, report, result)}
    if not words:
        del link[:]
        link.text = result.text
    if result.caveat:
        caveat = Element("small")
        caveat.text, caveat.tail = result.caveat, link.tail
        link.tail = " "
        parent.insert(list(parent).index(link) + 1, caveat)


def _checked(library: Library, report: str, claim: ClaimAddress, words: str) -> ClaimResult | None:
    """Return what the data say, or `None` if that takes results which were not computed."""
    if study := library.study(report):
        return check_study_claim(study, claim.kind, claim.subject, words)
    if claim.kind not in KINDS:
        raise InputError(f"{quoted(claim.kind)} is a claim about a study, but {quoted(report)} is a context.")
    facts, output = library.facts(report), library.output(report)
    if facts is None or (claim.kind in ("count", "finding") and output is None):
        return None
    is_completed = output and output.profile.completion not in ("", "zero")
    working = facts.completed if is_completed else facts.given
    translations = library.frame.translations if library.frame else ENGLISH
    count_of = partial(_count, library, report)
    shares = output.sections[0].shares if output else ()
    is_explored = bool(facts.data.exploration)
    return KINDS[claim.kind](
        Claim(claim.subject, words, facts.given, working, count_of, translations, shares, is_explored)
    )


def _count(library: Library, report: str, name: str) -> tuple[int, str]:
    """Return a count of a report, and the page that has its evidence."""
    found = library.section_with(report, name, lambda section: section.counts)
    if isinstance(found, list):
        advice = suggestion(name, found) or f" It has {listed(sorted(found), 30)}."
        raise InputError(f"the report has no count {quoted(name)}.{advice}")
    own_page = found.pages[0].name if found.pages else "index"
    return found.counts[name], f"{PAGES_OF_COUNTS.get(name, own_page)}.html"


def _address_of_evidence(resolver: LinkResolver, report: str, result: ClaimResult) -> str:
    """Return the way to a result's page or, if the report lacks that page, to its first one."""
    output = resolver.library.output(report)
    file, mark, fragment = result.link.partition("#")
    if not output or file not in output.page_files:
        file = FRONT
    return resolver.way_to(f"{report}/{file}") + mark + fragment

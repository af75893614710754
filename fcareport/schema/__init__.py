"""The schema of report.json, format 1. A build encodes it, and claims and `verify` decode it.

docs/report-json.md explains the keys. `UNSET` is a key that is absent, and `None` a result that a limit cut short.
Reports of earlier releases lack some keys, so a key that is added must have the default `UNSET`.
"""

from typing import Any

import msgspec
from msgspec import UNSET, UnsetType

from fcareport.schema.comparisons import ComparisonData
from fcareport.schema.completion import CompletionData
from fcareport.schema.exploration import ExplorationData, KnowledgeData
from fcareport.schema.findings import EvidenceData, FindingData
from fcareport.schema.part import Indices, Pair, Part, Value
from fcareport.schema.study import StudyData

FORMAT = 1


class ContextData(Part):
    objects: list[str]
    attributes: list[str]
    rows: list[str] | None
    """In a short report, `None` for a large table whose rows are the given ones with a blank for each unknown cell."""


class ScaleData(Part):
    column: str
    scale: str
    attributes: list[str]
    patterns: list[str] | UnsetType | None = UNSET


class FuzzyConceptData(Part):
    extent: Indices
    intent: Indices
    membership: list[float | None]


class GradedData(Part):
    window: list[float]
    degrees: list[list[float | None]] | None
    concepts: list[FuzzyConceptData] | None


class ApproximateConceptData(Part, kw_only=True):
    extent: Indices | UnsetType = UNSET
    intent: Indices
    possible: Indices


class LookupData(Part):
    object: int
    attributes: Indices
    least: int
    most: int


class ViewConceptData(Part):
    intent: list[int | float]
    """Indices or, in a fuzzy lattice, degrees. The same holds for `extent`."""
    count: int
    extent: list[int | float] | UnsetType = UNSET
    negative: Indices | UnsetType = UNSET
    possible: Indices | UnsetType = UNSET


class InnerViewData(Part):
    attributes: Indices
    concepts: list[ViewConceptData] | None = None
    covers: list[Pair] | None = None


class ViewData(Part):
    name: str
    automatic: bool
    lattice: str
    attributes: Indices
    objects: Indices | None
    min_support: int
    concepts: list[ViewConceptData] | None = None
    covers: list[Pair] | None = None
    steps: int | UnsetType = UNSET
    inner: InnerViewData | UnsetType = UNSET
    pairs: list[tuple[int, int, int, bool]] | UnsetType | None = UNSET
    """Outer concept, inner concept, number of objects, and whether the pair is a concept."""
    reducts: list[Indices] | UnsetType | None = UNSET


class ConceptData(Part):
    extent: Indices
    intent: Indices
    stability: float


class CountsData(Part):
    concepts: int | None
    covers: int | None
    implications: int | None


class ClosureStepData(Part):
    attribute: int
    closure: Indices
    taken: bool


class RouteData(Part):
    count: int | None
    images: int | None


class DownsetsData(Part):
    join: RouteData
    meet: RouteData


class TopologyData(Part):
    top: Indices | None = None
    centres: Indices | None = None
    concepts: int | None = None


class ArrowsData(Part):
    down: list[Pair]
    up: list[Pair]


class IrreduciblesData(Part):
    join: Indices | None
    meet: Indices | None
    objects: Indices
    attributes: Indices


class SubcontextData(Part):
    objects: Indices
    attributes: Indices


class DirectFactorData(SubcontextData):
    concepts: int | None


class SubdirectFactorData(SubcontextData):
    needed: bool


class StructureData(Part):
    distributive: bool
    boolean: bool
    meet_semidistributive: bool
    join_semidistributive: bool
    modular: bool | None
    upper_semimodular: bool | None
    lower_semimodular: bool | None
    graded: bool | None
    complemented: bool | None
    width: int | None
    congruences: int | None
    factors: list[int] | None
    direct: list[DirectFactorData]
    subdirect: list[SubdirectFactorData] | None
    witnesses: dict[str, Any]
    """By the law that they break. Each law has its own kind of witness."""


class ReductionData(Part):
    core: Indices
    relative: Indices
    unnecessary: Indices
    count: int | None
    reducts: list[Indices]
    listed: int
    discernibility: list[Indices] | UnsetType | None = UNSET
    kept: SubcontextData | UnsetType = UNSET


class FactorData(Part):
    intent: Indices
    covered: int


class ConceptReductionData(Part, kw_only=True):
    core: Indices | None = None
    reducts: list[Indices] | None = None
    count: int | None = None
    factors: list[FactorData]
    uncovered: int


class ReductsData(Part):
    core: Indices
    relative: Indices | None
    unnecessary: Indices | None
    greedy: Indices
    reducts: list[Indices]
    listed: int
    count: int | None
    discernibility: list[Indices] | UnsetType | None = UNSET


class ColumnReductsData(Part):
    reducts: list[list[str]]
    positive: int
    count: int | None
    core: list[str]
    discernibility: list[list[str]] | None


class DecisionRuleData(Part):
    premise: Indices
    decision: int
    support: int
    status: str | UnsetType = UNSET


class DescriptionData(Part):
    decision: int
    conditions: list[tuple[str, str, Value]]
    """Column, operator and value."""
    matched: int
    right: int
    held_out: float | None
    chance: bool | UnsetType = UNSET


class ColumnValuesData(Part):
    values: list[Value]
    of: Indices
    """For each object the place of its value, or -1 where that is missing."""


class DecisionData(Part):
    """The first page gives the first four keys, the page Classes the last two, and the page Decisions the rest."""

    attributes: list[str] | UnsetType = UNSET
    rows: list[str] | UnsetType = UNSET
    given: list[str] | UnsetType | None = UNSET
    unknown_cells: int | UnsetType = UNSET
    consistent: bool | UnsetType = UNSET
    core: Indices | UnsetType = UNSET
    relative: Indices | UnsetType | None = UNSET
    unnecessary: Indices | UnsetType | None = UNSET
    greedy: Indices | UnsetType = UNSET
    reducts: list[Indices] | UnsetType = UNSET
    listed: int | UnsetType = UNSET
    count: int | UnsetType | None = UNSET
    discernibility: list[Indices] | UnsetType | None = UNSET
    granular: ReductsData | UnsetType | None = UNSET
    columns: ColumnReductsData | UnsetType = UNSET
    rules: list[DecisionRuleData] | UnsetType | None = UNSET
    coverage: list[int] | UnsetType | None = UNSET
    descriptions: list[DescriptionData] | UnsetType = UNSET
    values: dict[str, ColumnValuesData] | UnsetType | None = UNSET
    evidence: list[list[str]] | UnsetType = UNSET
    """In place of `values`: for each condition of each description, which objects meet it."""


class ImplicationData(Part):
    premise: Indices
    conclusion: Indices
    support: int
    by_construction: bool | UnsetType = UNSET
    status: str | UnsetType = UNSET


class AssociationRuleData(Part):
    premise: Indices
    conclusion: Indices
    support: int
    confidence: float
    lift: float | UnsetType = UNSET
    status: str | UnsetType = UNSET


class AssociationData(Part, kw_only=True):
    min_support: int
    min_confidence: float
    count: int
    unknown_cells: int | UnsetType = UNSET
    rules: list[AssociationRuleData] | None


class ProvenanceData(Part):
    source: str
    sha256: str
    settings: dict[str, Any]
    versions: dict[str, str]


class ReportData(Part):
    """All of report.json, or the part that one section gives."""

    format: int | UnsetType = UNSET
    objects: list[str] | UnsetType = UNSET
    attributes: list[str] | UnsetType = UNSET
    rows: list[str] | UnsetType = UNSET
    working: ContextData | UnsetType = UNSET
    scaling: list[ScaleData] | UnsetType = UNSET
    knowledge: KnowledgeData | UnsetType = UNSET
    exploration: ExplorationData | UnsetType = UNSET
    findings: list[FindingData] | UnsetType = UNSET
    evidence: EvidenceData | UnsetType = UNSET
    graded: GradedData | UnsetType = UNSET
    completion: CompletionData | UnsetType = UNSET
    approximate_concepts: list[ApproximateConceptData] | UnsetType | None = UNSET
    lookups: list[LookupData] | UnsetType | None = UNSET
    views: list[ViewData] | UnsetType = UNSET
    comparisons: list[ComparisonData] | UnsetType = UNSET
    concepts: list[ConceptData] | UnsetType | None = UNSET
    covers: list[Pair] | UnsetType | None = UNSET
    counts: CountsData | UnsetType = UNSET
    next_closure: list[ClosureStepData] | UnsetType | None = UNSET
    downsets: DownsetsData | UnsetType = UNSET
    topology: TopologyData | UnsetType = UNSET
    arrows: ArrowsData | UnsetType | None = UNSET
    irreducibles: IrreduciblesData | UnsetType = UNSET
    structure: StructureData | UnsetType = UNSET
    reduction: ReductionData | UnsetType = UNSET
    concept_reduction: ConceptReductionData | UnsetType = UNSET
    decision: DecisionData | UnsetType = UNSET
    implications: list[ImplicationData] | UnsetType | None = UNSET
    association: AssociationData | UnsetType | None = UNSET
    study: StudyData | UnsetType = UNSET
    limits: list[str] | UnsetType = UNSET
    provenance: ProvenanceData | UnsetType = UNSET


def encode_report(report: ReportData) -> bytes:
    """Return the file, with one key to a line."""
    keys = {key: value for key, value in msgspec.structs.asdict(report).items() if value is not UNSET}
    lines = (b'"%s":%s' % (key.encode(), msgspec.json.encode(value)) for key, value in keys.items())
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def decode_report(data: bytes | msgspec.Raw) -> ReportData:
    """Raises `msgspec.DecodeError`. Keys that the schema lacks are passed over."""
    return msgspec.json.decode(data, type=ReportData)

"""What stands out in a table, and the attributes that show it."""

from fcareport.analysis.analysis import Analysis
from fcareport.analysis.once import once
from fcareport.core.bits import Indices
from fcareport.methods.automatic_views import Topic
from fcareport.methods.copied_rows import without_copies
from fcareport.methods.descriptions.features import Condition, decision_features, features_of
from fcareport.methods.findings.choice import Findings, find


@once
def original_rows(analysis: Analysis) -> Indices:
    """Return the objects of the table as it was read that a test counts: those that copy no other."""
    return without_copies(analysis.dataset)


@once
def findings(analysis: Analysis) -> Findings:
    """Return the findings of the table as it was read, decisions included. No completion changes them."""
    dataset = analysis.dataset
    outcomes = decision_features(dataset)
    features = sorted([*features_of(dataset), *outcomes], key=lambda feature: feature.origin.place)
    return find(features, original_rows(analysis), [feature.origin for feature in outcomes])


@once
def finding_topics(analysis: Analysis) -> list[Topic]:
    """Return for each finding the attributes of the working context that show it. A decision has none."""
    topics = []
    for finding in findings(analysis).found:
        columns = {condition: _attributes_of(analysis, condition) for condition in (finding.given, finding.then)}
        pinned = [_nearest(analysis, condition, column) for condition, column in columns.items() if column]
        topics.append(Topic([column for column in columns.values() if column], pinned))
    return topics


def _attributes_of(analysis: Analysis, condition: Condition) -> list[int]:
    return [m for m, origin in enumerate(analysis.origins) if origin.place == condition.feature.origin.place]


def _nearest(analysis: Analysis, condition: Condition, attributes: list[int]) -> int:
    """Return the attribute that splits the objects most like the condition."""
    objects = list(analysis.treated.objects)
    differs = analysis.context.crosses[:, attributes] != condition.matches()[objects, None]
    differences = differs[condition.feature.value_of[objects] >= 0].sum(axis=0)
    return attributes[int(differences.argmax() if condition.operator == "<" else differences.argmin())]

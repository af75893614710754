"""The keys `knowledge` and `exploration` of report.json."""

from fcareport.schema.part import Part


class KnowledgeData(Part):
    pass


class ExplorationData(Part):
    pass

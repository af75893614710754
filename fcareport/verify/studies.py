"""The report of a study: its summaries, the tables made from them, and its witnesses. No method is run again."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import msgspec

from fcareport.schema import ProvenanceData
from fcareport.schema.study import MeasureData, StudyData
from fcareport.schema.study_file import SmallExample, StudyFile
from fcareport.verify.claims import require, require_equal
from fcareport.verify.files import FileSet
from fcareport.verify.study_summaries import summaries

NOT_CHECKED = "the runs of the study themselves, and its tables of contexts and failures"
_STEMS = {"value_error": "value-error", "seconds": "time"}


class _StudyReport(msgspec.Struct):
    study: StudyData
    provenance: ProvenanceData


def study_checks(document: Any, files: FileSet, sources: FileSet | None) -> Iterator[tuple[str, Callable[[], None]]]:
    """Yield each check of a study's report.json, with its name."""
    report = msgspec.convert(document, _StudyReport)
    study = report.study
    if sources is not None:
        yield "source checksum", partial(_check_source, report, sources)
    yield "means, ranks and tests", partial(_check_summaries, study)
    yield "data files", partial(_check_runs_file, study.file, files)
    for name, measure in study.measures.items():
        yield "data files", partial(_check_tables, _STEMS.get(name, name), measure, study.file, files)
    for example in study.file.examples:
        if example.witness.fault in ("missing intent", "false intent"):
            yield "intents of the examples", partial(_check_example, example)


def _check_source(report: _StudyReport, sources: FileSet) -> None:
    name = report.provenance.source
    require(sources.has_checksum(name, report.provenance.sha256), f"sources/{name} has another checksum")
    source = msgspec.json.decode(sources.text(name), type=StudyFile)
    require(source == report.study.file, f"its study is not that of sources/{name}")


def _check_summaries(study: StudyData) -> None:
    true = summaries(study.file)
    require_equal(list(study.measures), list(true), "the list of measures")
    for name, measure in study.measures.items():
        _require_close(msgspec.to_builtins(measure), true[name], f"study.measures.{name}")
        require_equal(list(measure.ranks), list(true[name]["ranks"]), f"the order of study.measures.{name}.ranks")


def _require_close(stated: Any, true: Any, where: str) -> None:
    """Raise `FalseClaim` unless two pieces of JSON are equal, apart from the rounding of their numbers."""
    if isinstance(stated, dict) and isinstance(true, dict):
        require_equal(sorted(stated), sorted(true), f"the list of keys of {where}")
        for key in stated:
            _require_close(stated[key], true[key], f"{where}.{key}")
    elif isinstance(stated, list) and isinstance(true, list) and len(stated) == len(true):
        for place, items in enumerate(zip(stated, true, strict=True)):
            _require_close(*items, f"{where}[{place}]")
    elif not (isinstance(stated, float) and isinstance(true, float) and math.isclose(stated, true, abs_tol=1e-13)):
        require_equal(stated, true, where)


def _require_rows(files: FileSet, name: str, true: list[list[Any]]) -> None:
    """Raise `FalseClaim` unless each row of a CSV file starts with the cells of the true row."""
    stated = files.csv_rows(name)
    require_equal(len(stated), len(true), f"the number of rows of {name}")
    for number, (own, row) in enumerate(zip(stated, true, strict=True), 1):
        require_equal(own[: len(row)], ["" if cell is None else str(cell) for cell in row], f"row {number} of {name}")


def _check_runs_file(file: StudyFile, files: FileSet) -> None:
    fields = files.csv_rows("runs.csv")[0][:-1]
    _require_rows(files, "runs.csv", [fields, *([getattr(run, field) for field in fields] for run in file.runs)])


def _check_tables(stem: str, measure: MeasureData, file: StudyFile, files: FileSet) -> None:
    methods = [method.name for method in file.methods]
    results: list[tuple[str, Any]] = [(context, result.means) for context, result in measure.contexts.items()]
    if len(results) > 1:
        results.append(("geometric mean" if stem == "time" else "mean", measure.means))
    if len(measure.ranks) > 1:
        results.append(("mean rank", measure.ranks))
    rows = [[label, *map(values.get, methods)] for label, values in results]
    _require_rows(files, f"{stem}.csv", [["context", *methods], *rows])
    if len(file.hidden) > 1:
        rows = [[share, *map(means.get, methods)] for share, means in zip(file.hidden, measure.by_hidden, strict=True)]
        _require_rows(files, f"{stem}-hidden.csv", [["hidden", *methods], *rows])
    if measure.pairs:
        rows = [["method", "against", "wins", "ties", "losses", "p", "adjusted p", "better"]]
        for pair in measure.pairs:
            ties = measure.units - pair.wins - pair.losses
            rows.append([pair.first, pair.second, pair.wins, ties, pair.losses, pair.p, pair.adjusted, pair.better])
        _require_rows(files, f"{stem}-tests.csv", rows)


def _check_example(example: SmallExample) -> None:
    """A missing intent must be closed in the example, and a false one must not."""
    if len(set(example.attributes)) < len(example.attributes):
        return  # Repeated names do not say which set is meant.
    chosen = set(example.witness.attributes)
    rows = [{name for name, cell in zip(example.attributes, row, strict=True) if cell == "X"} for row in example.rows]
    closure = set(example.attributes).intersection(*(row for row in rows if chosen <= row))
    is_missing = example.witness.fault == "missing intent"
    require((closure == chosen) == is_missing, f"the example for {example.method} shows no {example.witness.fault}")

"""The tables of a study."""

from collections import Counter
from collections.abc import Iterable

from fcareport.core.context import Context
from fcareport.reading.formats.write import to_csv
from fcareport.report.site_table import CONCEPTS, CONTEXT, CONTEXTS, SIZE_FIELDS
from fcareport.report.studies.failures import failure_words
from fcareport.report.studies.measures import MEASURES, Unit, decimals_for, unit_of
from fcareport.report.tables.matrix import Marks, Matrix
from fcareport.report.tables.names import Naming
from fcareport.report.tables.numbers_table import Entry, Field, NumbersTable, count_entry, name_entry, share_entry
from fcareport.report.tables.table import Table
from fcareport.report.tables.text import DASH, Words, joined, sentence, styled
from fcareport.schema.study import ByMethod, ContextResultData, MeasureData, MeasureName
from fcareport.schema.study_file import Keep, Run, SmallExample, StudyFile
from fcareport.support.phrases import Phrase, p_text

METHOD = Field("method", Phrase("Method"), "")
WITH_UNIT = Phrase("%(measure)s (%(unit)s)")
BY_CONTEXT = Phrase("%(measure)s: mean and standard deviation over the repeats. The best for each context is bold.")
STAR = Phrase("A star means that the tests over that context's repeats put the method ahead of each other one.")
NO_RESULT = Phrase("A dash means that the method failed in a run.")
BY_HIDDEN = Phrase("%(measure)s by the share hidden")
TESTS = Phrase("%(measure)s: Wilcoxon's signed-rank tests with Holm's correction. The p-values are rounded up.")
FAILURES, EXAMPLE = Phrase("Runs that failed"), Phrase("A context on which %(method)s is wrong")
MEAN, GEOMETRIC_MEAN, MEAN_RANK = Phrase("Mean"), Phrase("Geometric mean"), Phrase("Mean rank")
LEFT_OUT = Phrase("Contexts with unknown cells of their own, or with too many concepts to compare, are left out.")
KEEPS: dict[Keep, Phrase] = {
    "lattice": Phrase("the lattice"),
    "decisions": Phrase("the decisions"),
    "granular": Phrase("each object's decisions"),
}
RUN_FIELDS = ("context", "method", "repeat", "hidden", "seed", "ending", *MEASURES)


def contexts_table(file: StudyFile) -> NumbersTable:
    fields, has_unknown = [CONTEXT, *SIZE_FIELDS, CONCEPTS], any(item.unknown for item in file.contexts)
    if has_unknown:
        fields.append(Field("unknown", Phrase("Unknown cells")))
    if file.task == "reduction":
        fields.append(Field("keeps", Phrase("A reduct keeps"), ""))
    rows = []
    for item in file.contexts:
        row = [name_entry(item.name), count_entry(item.objects), count_entry(item.attributes)]
        row += [share_entry(item.crosses, item.objects * item.attributes - item.unknown), count_entry(item.concepts)]
        if has_unknown:
            row.append(count_entry(item.unknown))
        if file.task == "reduction":
            row.append(Entry(KEEPS[item.keeps] if item.keeps else DASH, item.keeps))
        rows.append(row)
    return NumbersTable("contexts", CONTEXTS, fields, rows)


def with_unit(name: MeasureName, unit: Unit) -> Words:
    title = MEASURES[name].title
    return sentence(WITH_UNIT, measure=title, unit=unit.sign) if unit.sign else title


class MeasureTables:
    """The tables of one measure, which share a unit."""

    def __init__(self, file: StudyFile, name: MeasureName, measure: MeasureData) -> None:
        self.file, self.name, self.measure, self.stem = file, name, measure, MEASURES[name].stem
        values = (value or 0 for result in measure.contexts.values() for value in result.means.values())
        self.unit = unit_of(name, max(values))
        self.methods = [method.name for method in file.methods]
        self._method_fields = [Field(method, method) for method in self.methods]

    def results(self) -> NumbersTable:
        measure = self.measure
        rows = [
            [name_entry(context), *(self._result(result, method) for method in self.methods)]
            for context, result in measure.contexts.items()
        ]
        if len(rows) > 1:
            mean = Entry(GEOMETRIC_MEAN, "geometric mean") if self.name == "seconds" else Entry(MEAN, "mean")
            rows.append([mean, *self._means(measure.means)])
        if len(measure.ranks) > 1:
            ranks = map(measure.ranks.get, self.methods)
            rows.append([Entry(MEAN_RANK, "mean rank"), *(Entry(f"{r:.2f}" if r else DASH, r) for r in ranks)])
        title: list[Words] = [sentence(BY_CONTEXT, measure=with_unit(self.name, self.unit))]
        if any(result.is_clear for result in measure.contexts.values()):
            title.append(STAR)
        if None in measure.means.values():
            title.append(NO_RESULT)
        if self.name == "similarity" and len(measure.contexts) < len(self.file.contexts):
            title.append(LEFT_OUT)
        fields = [CONTEXT, *self._method_fields]
        return NumbersTable(self.stem, joined(title, " "), fields, rows, len(rows) - len(measure.contexts))

    def by_hidden(self) -> NumbersTable:
        shares = zip(self.file.hidden, self.measure.by_hidden, strict=True)
        rows = [[Entry(f"{100 * share:g}%", share), *self._means(means)] for share, means in shares]
        fields = [Field("hidden", Phrase("Hidden"), ""), *self._method_fields]
        title = sentence(BY_HIDDEN, measure=with_unit(self.name, self.unit))
        return NumbersTable(f"{self.stem}-hidden", title, fields, rows)

    def tests(self) -> NumbersTable:
        fields = [
            METHOD,
            Field("against", Phrase("Against"), ""),
            Field("wins", Phrase("Wins")),
            Field("ties", Phrase("Ties")),
            Field("losses", Phrase("Losses")),
            Field("p", "p"),
            Field("adjusted p", Phrase("Adjusted p")),
            Field("better", Phrase("Better"), ""),
        ]
        rows = [
            [
                *map(name_entry, (pair.first, pair.second)),
                *map(count_entry, (pair.wins, self.measure.units - pair.wins - pair.losses, pair.losses)),
                *(Entry(p_text(p), p) for p in (pair.p, pair.adjusted)),
                Entry(pair.better or DASH, pair.better),
            ]
            for pair in self.measure.pairs
        ]
        return NumbersTable(f"{self.stem}-tests", sentence(TESTS, measure=MEASURES[self.name].title), fields, rows)

    def _means(self, means: ByMethod) -> Iterable[Entry]:
        return (Entry(self._number(means[method], None), means[method]) for method in self.methods)

    def _result(self, result: ContextResultData, method: str) -> Entry:
        mean = result.means[method]
        text = self._number(mean, result.deviations[method])
        if method not in result.best or len(self.methods) == 1:
            return Entry(text, mean)
        return Entry(styled("b", f"{text}*" if result.is_clear else text), mean)

    def _number(self, value: float | None, deviation: float | None) -> str:
        if value is None:
            return DASH
        factor = self.unit.factor
        form = f".{decimals_for(self.name, value * factor)}f"
        return f"{value * factor:{form}}" + ("" if deviation is None else f"±{deviation * factor:{form}}")


def failures_table(file: StudyFile) -> NumbersTable:
    """Return a row for each way in which a method failed, with the first run in which it did."""
    counts: Counter[object] = Counter()
    firsts: dict[object, Run] = {}
    for run in file.runs:
        if run.ending != "correct":
            kind: object = run.method, run.ending, run.exception, run.witness and run.witness.fault
            counts[kind] += 1
            firsts.setdefault(kind, run)
    fields = [
        METHOD,
        Field("runs", Phrase("Runs")),
        Field("context", Phrase("First on"), ""),
        Field("failure", Phrase("What it did there"), "prose"),
    ]
    rows = []
    for kind, run in firsts.items():
        words = failure_words(run) or ""
        rows.append(
            [name_entry(run.method), count_entry(counts[kind]), name_entry(run.context), Entry(words, str(words))]
        )
    return NumbersTable("failures", FAILURES, fields, rows)


def example_table(name: str, example: SmallExample) -> Table:
    objects = [str(g + 1) for g in range(len(example.rows))]
    context = Context.from_rows(objects, example.attributes, example.rows)
    if example.decisions:
        context = context.beside(Context.from_rows(objects, example.decisions, example.decision_rows))
    title, cells = EXAMPLE(method=example.method), Marks.of(context).cells
    return Matrix(name, title, Naming.of(context), cells, rule_at=len(example.attributes)).table()


def runs_csv(file: StudyFile) -> str:
    fields = [field for field in RUN_FIELDS if any(getattr(run, field) is not None for run in file.runs)]
    rows = ([*(getattr(run, field) for field in fields), str(failure_words(run) or "")] for run in file.runs)
    return to_csv([[*fields, "failure"], *rows])

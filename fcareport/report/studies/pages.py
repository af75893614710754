"""The pages of a study, one for each measure. The first also has what belongs to the study as a whole."""

from base64 import b64encode
from collections.abc import Iterator
from gettext import NullTranslations

import msgspec
from jinja2 import Environment

from fcareport.draw.plots import plot_files
from fcareport.methods.study_summary import Measurement
from fcareport.report.chapter import Variables
from fcareport.report.environment import translations_in
from fcareport.report.outputs import Download, Files, Page, Picture, SectionOutput, embeddable
from fcareport.report.section_output import FONT_ADVICE
from fcareport.report.studies.conclusions import conclusion_of
from fcareport.report.studies.failures import witness_words
from fcareport.report.studies.measures import MEASURES, value_text
from fcareport.report.studies.plotting import measure_plot
from fcareport.report.studies.tables import (
    MeasureTables,
    contexts_table,
    example_table,
    failures_table,
    runs_csv,
)
from fcareport.report.tables.html import HtmlWriter, PagedTable, Place, paged
from fcareport.report.tables.latex import tables_to_latex
from fcareport.report.tables.numbers_table import NumbersTable
from fcareport.report.tables.plain import PlainWriter
from fcareport.report.tables.table import Table
from fcareport.report.tables.text import Words, as_text
from fcareport.schema.study import MeasureName, StudyData, StudyKey
from fcareport.support.phrases import Phrase, p_text

OVERVIEW, ALL_RUNS = Phrase("Overview"), Phrase("All runs")
PLOT_PIXELS = 500


class _StudySection:
    """Collects what one page shows and offers."""

    def __init__(self, report: str, environment: Environment) -> None:
        self.report, self.environment = report, environment
        self.translations: NullTranslations = translations_in(environment)
        self.output = SectionOutput()
        self.files: Files = {}
        self.tables: dict[str, tuple[PagedTable, Download]] = {}

    def say(self, words: Words) -> str:
        return PlainWriter(self.translations).write(as_text(words))

    def show(self, numbers: NumbersTable) -> None:
        self.files |= numbers.files(self.translations)
        self._add_table(numbers.table(), {"LaTeX": "tex", "CSV": "csv"})

    def show_example(self, table: Table) -> None:
        self.files[f"{table.name}.tex"] = tables_to_latex([table], self.translations).encode()
        self._add_table(table, {"LaTeX": "tex"})

    def _add_table(self, table: Table, suffixes: dict[str, str]) -> None:
        files = {kind: f"{table.name}.{suffix}" for kind, suffix in suffixes.items()}
        shown = paged(table, HtmlWriter(self.translations, Place(self.report)))
        self.tables[table.name] = shown, Download(self.say(table.title), files, self.report)
        self.output.tables[table.name] = embeddable(table)

    def plot(self, tables: MeasureTables) -> Variables | None:
        """Add the plot of a measure, if it has one, and return what its template needs."""
        if not (found := measure_plot(Measurement(tables.file, tables.name), tables.unit, self.say)):
            return None
        stem, drawn = tables.stem, plot_files(found.plot)
        self.files |= {f"{stem}.svg": drawn.svg, f"{stem}.pdf": drawn.pdf}
        if drawn.missing_letters:
            self.output.warnings.append(f"{stem}.pdf lacks a font for {drawn.missing_letters[:12]}. {FONT_ADVICE}")
        # As an image, its ids and styles stay apart from those of the page.
        address = f"data:image/svg+xml;base64,{b64encode(drawn.svg).decode()}"
        image = f'<img class="plot" src="{address}" alt="" width="{PLOT_PIXELS}">'
        picture = self.output.pictures[stem] = Picture(self.report, stem, image, 0, PLOT_PIXELS)
        download = Download("", {"SVG": f"{stem}.svg", "PDF": f"{stem}.pdf"}, self.report)
        return {"picture": picture, "download": download, "caption": found.caption}

    def finish(self, page: str, title: Words, variables: Variables) -> tuple[SectionOutput, Files]:
        usual = {"tables": self.tables, "value_text": value_text, "p_text": p_text, "witness_words": witness_words}
        module = self.environment.get_template("pages/study.html.jinja").make_module(usual | variables)
        is_first = page == "index"
        if is_first:
            self.output.fragments["summary"] = str(module.summary()).strip()  # type: ignore[attr-defined]
        heading = self.say(title)
        self.output.pages.append(
            Page(page, heading, heading, str(module).strip(), "", False, "study" if is_first else "")
        )
        return self.output, {f"{self.report}/{name}": data for name, data in self.files.items()}


def study_sections(report: str, study: StudyData, environment: Environment) -> Iterator[tuple[SectionOutput, Files]]:
    """Yield each page with its files."""
    names = list(study.measures)
    first = _StudySection(report, environment)
    variables = _whole_study(first, study) | _measure(first, study, names[0] if names else None)
    yield first.finish("index", OVERVIEW, variables)
    for name in names[1:]:
        section = _StudySection(report, environment)
        variables = {"file": study.file, "is_first": False} | _measure(section, study, name)
        yield section.finish(MEASURES[name].stem, MEASURES[name].title, variables)


def _whole_study(section: _StudySection, study: StudyData) -> Variables:
    file = study.file
    section.output.json = msgspec.Raw(msgspec.json.encode(StudyKey(study)))
    section.files["runs.csv"] = runs_csv(file).encode()
    section.output.downloads.append(Download(section.say(ALL_RUNS), {"CSV": "runs.csv"}, section.report))
    section.show(contexts_table(file))
    failed = [run for run in file.runs if run.ending != "correct"]
    if failed:
        section.show(failures_table(file))
    for number, example in enumerate(file.examples, 1):
        section.show_example(example_table(f"example-{number}", example))
    wrong = list(dict.fromkeys(run.method for run in failed if run.ending == "wrong"))
    return {"file": file, "is_first": True, "failed": len(failed), "wrong": wrong}


def _measure(section: _StudySection, study: StudyData, name: MeasureName | None) -> Variables:
    if name is None:
        return {"measure": None}
    measure = study.measures[name]
    tables = MeasureTables(study.file, name, measure)
    section.show(tables.results())
    if len(study.file.hidden) > 1:
        section.show(tables.by_hidden())
    if measure.pairs:
        section.show(tables.tests())
    return {
        "name": name,
        "words": MEASURES[name],
        "measure": measure,
        "conclusion": conclusion_of(name, measure),
        "plot": section.plot(tables),
    }

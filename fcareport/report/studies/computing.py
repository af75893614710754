"""From a study file to the sections of its report."""

from pathlib import PurePosixPath

import msgspec

from fcareport.methods.study_summary import summarise
from fcareport.project.sources import Source
from fcareport.project.study_files import read_study
from fcareport.report.computing import ComputedSource, NewSection, Workplace
from fcareport.report.environment import translations_in
from fcareport.report.outputs import Profile, ReportPlan
from fcareport.report.studies.pages import study_sections
from fcareport.schema import ProvenanceData
from fcareport.schema.study_file import TaskName
from fcareport.support.about import digest, versions
from fcareport.support.messages import InputError
from fcareport.support.phrases import Phrase, said

KINDS: dict[TaskName, Phrase] = {
    "concepts": Phrase("a study of ways to find all concepts"),
    "reduction": Phrase("a study of ways to find a reduct"),
    "completion": Phrase("a study of ways to fill in unknown cells"),
}


def compute_study(source: Source, workplace: Workplace) -> ComputedSource:
    try:
        file, checksum = read_study(source.path, source.label)
    except InputError as error:
        return ComputedSource(errors=[str(error)])
    sections = [
        NewSection(digest(workplace.tool, source.name, checksum, number), msgspec.json.encode(output), files)
        for number, (output, files) in enumerate(study_sections(source.name, summarise(file), workplace.environment))
    ]
    profile = Profile(
        name=source.name,
        folder=source.name.rpartition("/")[0],
        title=file.title or PurePosixPath(source.name).name,
        description=file.description,
        sources=(),
        note="",
        language="",
        settings="",
        provenance=ProvenanceData(source.label, checksum, {}, versions()),
        kind=said(KINDS[file.task], translations_in(workplace.environment)),
        objects=0,
        attributes=0,
        is_large=False,
        completion="",
        is_study=True,
    )
    return ComputedSource([ReportPlan(profile, [section.key for section in sections])], sections)

"""Taking the authors out of each kind of file, and making sure that they are gone."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from fcareport.output.anonymous.attachments import attachment_text, is_office_file
from fcareport.output.anonymous.identity import Identity
from fcareport.output.anonymous.images import image_without_metadata, svg_text
from fcareport.output.anonymous.texts import Redactor
from fcareport.output.anonymous.workbooks import workbook_text, workbook_without_metadata
from fcareport.output.copies import Copies, Copy, Role
from fcareport.project.paths import IMAGES, extension_of
from fcareport.project.study_files import is_study
from fcareport.reading.formats.detect import is_workbook
from fcareport.report.notes.header import split_header, with_anonymous_header
from fcareport.settings.files import write_values
from fcareport.settings.site import SiteSettings
from fcareport.support.messages import InputError, listed, located, quoted
from fcareport.support.text import decode

MOST_TRACES_PER_FILE = 10


class Anonymiser:
    def __init__(self, sites: Sequence[SiteSettings], allowed: Sequence[str], copies: Iterable[Copy] = ()) -> None:
        """The authors are those of the `sites`, and those that the headers of notes among the `copies` name."""
        headers = [split_header(decode(copy.data)[0])[0] for copy in copies if copy.role is Role.NOTES]
        self._identity = Identity(sites, allowed, [author for header in headers for author in header.authors])
        if not self._identity.knows_names:
            raise InputError(
                "no author is known, so nothing could be checked, and no bundle was written. "
                "Set `authors: [NAME, …]` in fcareport.yaml. The bundle will leave them out."
            )
        self._redactor = Redactor(self._identity)
        self.unread: list[str] = []
        """A warning for each attachment that `remaining` could not search."""

    def anonymous(self, copies: Copies) -> Copies:
        cleaned = {}
        for name, copy in copies.items():
            try:
                cleaned[name] = replace(copy, data=self._without_authors(name, copy))
            except InputError as error:
                raise error.inside(copy.origin) from None
        return cleaned

    def _without_authors(self, name: str, copy: Copy) -> bytes:
        if copy.role is Role.SETTINGS:
            return write_values(self._redactor.settings(copy.values)).encode()
        if copy.role is Role.NOTES:
            return self._redactor.text(with_anonymous_header(decode(copy.data)[0])).encode()
        if _is_image(name, copy):
            return image_without_metadata(copy.data, extension_of(Path(name)))
        if copy.role is Role.ATTACHMENT:
            return workbook_without_metadata(copy.data) if is_office_file(copy.data) else copy.data
        return workbook_without_metadata(copy.data) if is_workbook(copy.data) else copy.data

    def changes(self) -> list[str]:
        """Return a line for each address that was removed, so that the authors can allow other people's."""
        lines = [f"removed for review: {address}" for address in self._redactor.removed]
        advice = "To keep an address that is not yours, add --allow ADDRESS. Its start will do, such as doi.org."
        return [*lines, advice] if lines else []

    def remaining(self, copies: Copies) -> list[str]:
        """Return an error for each place that may still tell who the authors are."""
        errors = [
            located(copy.origin, where, f"this may identify an author: {listed(list(map(quoted, traces)))}.")
            for name, copy in copies.items()
            for where, traces in islice(self._traces(name, copy), MOST_TRACES_PER_FILE)
        ]
        advice = "no bundle was written. Change these places, or let a word, phrase or address stay with --allow."
        return [*errors, advice] if errors else []

    def _traces(self, name: str, copy: Copy) -> Iterator[tuple[str, list[str]]]:
        if traces := self._identity.traces(name.title()):
            yield "its name", traces
        text = _text_of(name, copy)
        if text is None and copy.role is Role.ATTACHMENT:
            self.unread.append(located(copy.origin, "", "this attachment could not be searched. Check it yourself."))
        if text and (traces := self._identity.traces(text)):
            # Only these are sure to have kept the lines that the author knows.
            has_lines = copy.role is Role.NOTES or (copy.role is Role.ATTACHMENT and _is_plain_text(name, copy))
            lines = enumerate(text.split("\n"), 1) if has_lines else ()
            places = [(f"line {number}", found) for number, line in lines if (found := self._identity.traces(line))]
            yield from places or [("", traces)]


def _is_image(name: str, copy: Copy) -> bool:
    return copy.role is Role.IMAGE or (copy.role is Role.ATTACHMENT and extension_of(Path(name)) in IMAGES)


def _is_plain_text(name: str, copy: Copy) -> bool:
    return not _is_image(name, copy) and not copy.data.startswith((b"%PDF", b"PK"))


def _text_of(name: str, copy: Copy) -> str | None:
    """Return the text in a file, or None if it has none that can be read."""
    if _is_image(name, copy):
        return svg_text(copy.data) if extension_of(Path(name)) == "svg" else None
    if copy.role is Role.ATTACHMENT:
        return attachment_text(copy.data)
    if is_study(Path(name)):
        return "\n".join(_strings_in(json.loads(copy.data)))
    return workbook_text(copy.data) if is_workbook(copy.data) else decode(copy.data, copy.encoding)[0]


def _strings_in(value: object) -> Iterator[str]:
    """Yield the strings among the values of JSON. Its keys are ours, and name no author."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(item)

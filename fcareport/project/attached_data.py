"""Refusing to attach a data file with ignored or hidden parts, since an attachment is published whole."""

import re
from collections.abc import Mapping
from pathlib import Path

from fcareport.project.attachments import Attachment
from fcareport.project.paths import label_of
from fcareport.project.site_names import fold
from fcareport.reading.formats.detect import is_workbook
from fcareport.settings.context import Settings
from fcareport.support.messages import InputError
from fcareport.support.text import decode

_ADVICE = "Attach a copy without those parts instead, or take it off `attachments:`."


def refuse_private_parts(attachment: Attachment, settings: Settings, private: Mapping[str, Path], root: Path) -> None:
    """`settings` are those that the file would have as a context, and `private` the project's ignored columns.

    The file is not read as a table, so the name of an ignored column counts wherever it stands in it.
    """
    if settings.ignored - settings.inherited or settings.own_keys & {"sheet", "skip_rows"}:
        raise InputError(f"it cannot be attached, since its settings leave parts out. {_ADVICE}", file=attachment.label)
    kept = {name for name, scale in settings.scales.items() if scale.kind == "keep"}
    text = fold(_text(attachment, settings, is_needed=bool(private)))
    for column, file in private.items():
        if _words(column) not in map(_words, kept) and _mentions(text, column):
            raise InputError(
                f"it cannot be attached, since it has a column that {label_of(file, root)} ignores. {_ADVICE} "
                f"If that column is not private here, give it `keep` under `scales:` in {attachment.path.stem}.yaml.",
                file=attachment.label,
            )


def _text(attachment: Attachment, settings: Settings, is_needed: bool) -> str:
    """Return all the text in a data file. Raises `InputError` for a workbook that hides something."""
    data = attachment.read()
    try:
        if is_workbook(data):
            from fcareport.reading.formats.workbook import unhidden_text  # It brings in numpy.

            return unhidden_text(data)
        return decode(data, settings.encoding)[0] if is_needed else ""
    except InputError as error:
        cause = f"it cannot be attached while it may have private parts: {error.cause}"
        raise InputError(cause, file=attachment.label) from None


def _words(column: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(column)) or [column]


def _mentions(text: str, column: str) -> bool:
    """Return whether a folded text has this name, whatever spaces and punctuation stand in it."""
    letters = r"[\W_]*".join("[ _.-]*".join(map(re.escape, word)) for word in _words(column))
    return bool(re.search(rf"(?<![^\W_]){letters}(?![^\W_])", text))

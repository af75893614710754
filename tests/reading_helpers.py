"""Reading a file's content with the text of a settings file, as a build does."""

import re
import tempfile
from pathlib import Path

from fcareport.reading.dataset import read_datasets
from fcareport.settings.context import Settings
from fcareport.settings.files import read_settings
from fcareport.support.messages import InputError


def datasets(content, extension="csv", settings=""):
    """Raises the first error."""
    parsed = Settings()
    if settings:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / "t.yaml").write_text(settings, "utf-8")
            parsed, warnings = read_settings(path, "t.yaml", parsed)
        assert warnings == []
    results = [
        result
        for _, result in read_datasets(content.encode() if isinstance(content, str) else content, extension, parsed)
    ]
    for result in results:
        if isinstance(result, InputError):
            raise result
    return results


def summary(content, extension="csv", settings=""):
    """Objects, attributes and rows, in one line."""
    (dataset,) = datasets(content, extension, settings)
    context = dataset.context
    return " / ".join(map("|".join, (context.objects, context.attributes, context.row_strings())))


def intents(context):
    rows = zip(context.objects, context.crosses, strict=True)
    return [(g, {m for m, has in zip(context.attributes, row, strict=True) if has}) for g, row in rows]


def advised_lines(message):
    return re.findall(r"`(\w+: [^`]+)`", message)

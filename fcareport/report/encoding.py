"""JSON for report.json and for the pages' scripts. Long lists are encoded piece by piece, to spare memory."""

import json
from collections.abc import Mapping

import msgspec

from fcareport.core.bits import Indices, to_bits
from fcareport.core.context import Context

CHUNK = 50_000


def encoded(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))


def index_pairs(pairs: Indices) -> msgspec.Raw:
    chunks = (msgspec.json.encode(pairs[start : start + CHUNK].tolist())[1:-1] for start in range(0, len(pairs), CHUNK))
    return msgspec.Raw(b"[" + b",".join(chunks) + b"]")


def report_json(sections: Mapping[str, object]) -> bytes:
    """One section to a line."""
    lines = (b'"%s":%s' % (key.encode(), msgspec.json.encode(value)) for key, value in sections.items())
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def script(registry: str, key: str, value: object) -> str:
    """Data as a script, since `fetch` fails on file://. It is safe inside a script element too."""
    key_text, value_text = (
        json.dumps(item, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c") for item in (key, value)
    )
    return f"((window.fcareport ??= {{}}).{registry} ??= new Map()).set({key_text},{value_text});\n"


def incomplete_data(context: Context) -> dict[str, object]:
    unknown = [f"{row:x}" for row in to_bits(context.unknown)]
    return context_data(context) | {"unknown": unknown, "width": len(context.attributes)}


def context_data(context: Context) -> dict[str, object]:
    """Each row is a hexadecimal bit set."""
    return {"objects": context.objects, "attributes": context.attributes, "rows": [f"{row:x}" for row in context.rows]}

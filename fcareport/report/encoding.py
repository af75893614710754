"""JSON for report.json. Long lists are encoded piece by piece, to spare memory."""

import msgspec

from fcareport.core.bits import Indices

CHUNK = 50_000
MOST_ENTRIES = 2_500_000
"""Numbers in one list of report.json. The whole file then stays below the 100 MB that git hosts accept."""


def encoded(value: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))


def index_pairs(pairs: Indices) -> msgspec.Raw:
    chunks = (msgspec.json.encode(pairs[start : start + CHUNK].tolist())[1:-1] for start in range(0, len(pairs), CHUNK))
    return msgspec.Raw(b"[" + b",".join(chunks) + b"]")

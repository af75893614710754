"""Warning that a site is about to outgrow GitHub Pages."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

PAGES_LIMIT_BYTES = 1_000_000_000
WARNING_SHARE = 0.9


def size_warnings(site: Path, names: Iterable[str]) -> list[str]:
    """Return a warning that names the largest folders, if these files of a site come near the limit."""
    sizes: Counter[str] = Counter()
    for name in names:
        sizes[name.rpartition("/")[0] or name] += (site / name).stat().st_size
    if sizes.total() < WARNING_SHARE * PAGES_LIMIT_BYTES:
        return []
    largest = ", ".join(f"{folder} ({size / 1e6:,.0f} MB)" for folder, size in sizes.most_common(3))
    return [
        f"the site has {sizes.total() / 1e6:,.0f} MB, and GitHub Pages takes at most 1 GB. Largest: {largest}. "
        "List fewer `attachments:` or `sections:`, or lower the `limits:`."
    ]

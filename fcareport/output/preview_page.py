"""What the preview adds to a page: the build's messages, and the script that reloads it."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass

from fcareport.project.site_names import fold
from fcareport.support.about import TEMPLATES
from fcareport.support.messages import counted


@dataclass(frozen=True)
class LatestBuild:
    revision: str = ""
    errors: Sequence[str] = ()
    warnings: Sequence[str] = ()


def _own(name: str) -> str:
    return (TEMPLATES / name).read_text("utf-8")


def stand_in() -> str:
    """Return what is shown for a missing page. It brings its styles along, since there may be no site yet."""
    styles = "".join(path.read_text("utf-8") for path in sorted((TEMPLATES / "styles").glob("*.css")))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<title>No page</title><link rel="icon" href="data:,"><style>{styles}</style><body class="preview-missing">'
        '<header class="site"><a href="/">Front page</a></header><main><h1>There is no such page at present</h1>'
        "<p>It appears here as soon as a build makes it.</p></main></body></html>"
    )


def previewed(page: str, name: str, latest: LatestBuild) -> str:
    """Return a page with the build's messages and the script that reloads it. `name` is its file in the site."""
    script = f'<script data-revision="{latest.revision}">{_own("preview/reload.js")}</script>'
    before, end, after = page.rpartition("</body>") if "</body>" in page else (page, "", "")
    return before + _messages(name, latest) + script + end + after


def _concerns(message: str, page: str) -> bool:
    """Return whether the file that a message starts with is shown on this page. All concern the front page."""
    report = fold(message.partition(".")[0])
    return page == "index.html" or report.endswith("fcareport") or fold(page).startswith((f"{report}/", f"{report}."))


def _messages(page: str, latest: LatestBuild) -> str:
    """Return the box of messages, those about this page first. It is open if it has one of those, or an error."""
    found = [("Error", text) for text in latest.errors] + [("Warning", text) for text in latest.warnings]
    if not found:
        return ""
    here = [message for message in found if _concerns(message[1], page)]
    items = [_item(*message, "here") for message in here]
    items += [_item(*message, "elsewhere") for message in found if message not in here]
    counts = {"error": len(latest.errors), "warning": len(latest.warnings)}
    summary = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
    return (
        f'<style>{_own("preview/messages.css")}</style><aside class="preview-messages" lang="en" role="alert">'
        f"<details{' open' if here or latest.errors else ''}><summary>{summary} in this build</summary>"
        f"<ul>{''.join(items)}</ul></details></aside>"
    )


def _item(kind: str, message: str, place: str) -> str:
    text = re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(message))
    return f'<li class="{place}"><b>{kind}:</b> {text}</li>'

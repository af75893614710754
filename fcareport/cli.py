"""The command line. Each command imports what it needs, so that a quick one stays quick."""

import argparse
import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from pathlib import Path

from fcareport.commands.build import BuildResult, available_cores, build
from fcareport.support.about import VERSION
from fcareport.support.messages import InputError, UsageError, counted


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("fcareport").setLevel(logging.INFO)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The matrices are small, and the cores go to the workers.
    gc.set_threshold(200_000, 50, 100)  # A build makes millions of objects and hardly any cycles.
    atexit.register(gc.freeze)  # Collecting at the exit would take a tenth of a small build.
    try:
        return int(options.run(options))
    except UsageError as error:
        return _fail(2, error)
    except InputError as error:
        return _fail(1, error)
    except (OSError, MemoryError, BrokenExecutor) as error:
        return _fail(1, f"{str(error) or 'out of memory'}. Nothing was changed.")
    except KeyboardInterrupt:
        return _fail(130, "interrupted.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fcareport", description="Turn formal contexts into a site of reports.")
    parser.add_argument("--version", action="version", version=f"fcareport {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    parsers = {}
    for name, run, summary in (
        ("build", _build, "build the site"),
        ("check", _check, "read and validate only, and say how each file is understood"),
        ("serve", _serve, "preview on this computer, rebuilding on every change"),
        ("explore", _explore, "find the implications that really hold, by answering questions"),
        ("init", _init, "write a starter project with a GitHub Pages workflow"),
        ("bundle", _bundle, "make supplementary material: a zip, or one HTML file"),
        ("verify", _verify, "recheck a built site from the definitions"),
        ("catalogue", _catalogue, "start or renew the catalogue of a language"),
    ):
        parsers[name] = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
        parsers[name].set_defaults(run=run)
    for name in ("build", "check", "serve", "bundle"):
        about = "a folder of contexts, or one file (default: contexts)"
        parsers[name].add_argument("source", nargs="?", default="contexts", type=Path, metavar="SOURCE", help=about)
    for name in ("build", "check", "bundle"):
        parsers[name].add_argument("--strict", action="store_true", help="fail on warnings too")
    parsers["build"].add_argument("-o", "--output", default="site", type=Path, metavar="OUT", help="default: site")
    parsers["build"].add_argument("--jobs", type=_positive, metavar="N", help="processes at once (default: all cores)")
    parsers["serve"].add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes any free port")
    parsers["serve"].add_argument("--open", action="store_true", help="open the preview in the browser")
    parsers["explore"].add_argument("file", type=Path, metavar="FILE", help="a context, which is never changed")
    parsers["init"].add_argument("folder", nargs="?", default=".", type=Path, metavar="FOLDER")
    parsers["init"].add_argument(
        "--install-from", default="", metavar="SOURCE", help="what the workflow gives to pip install"
    )
    parsers["bundle"].add_argument(
        "-o", "--output", required=True, type=Path, metavar="FILE", help="FILE.zip or FILE.html"
    )
    parsers["bundle"].add_argument(
        "--whole-sources",
        action="store_true",
        help="put the sources into a zip as they are, with what is ignored or hidden",
    )
    parsers["bundle"].add_argument("--anonymous", action="store_true", help="leave out what identifies the authors")
    parsers["bundle"].add_argument(
        "--allow",
        action="append",
        default=[],
        metavar="WORD",
        help="a word, phrase or address that --anonymous lets stay",
    )
    parsers["verify"].add_argument("site", type=Path, metavar="SITE", help="a site's folder, or a zip bundle")
    parsers["catalogue"].add_argument("language", metavar="LANGUAGE", help="a code such as de or pt-BR")
    parsers["catalogue"].add_argument(
        "--templates", default="contexts/templates", type=Path, metavar="FOLDER", help="default: contexts/templates"
    )
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("expected a whole number of at least 1")
    return int(text)


def _tell(prefix: str, messages: Iterable[object]) -> None:
    for message in messages:
        print(f"{prefix}{message}", file=sys.stderr)


def _fail(code: int, message: object) -> int:
    _tell("error: ", [message])
    return code


def _conclude(result: BuildResult, strict: bool = False) -> int:
    _tell("", result.skipped)
    _tell("warning: ", result.warnings)
    _tell("error: ", result.errors)
    return int(bool(result.errors or (strict and result.warnings)))


def _build(options: argparse.Namespace) -> int:
    result = build(options.source, options.output, options.jobs or available_cores())
    code = _conclude(result, options.strict)
    if result.contexts:
        changed = f"{counted(len(result.rebuilt), 'source')} built" if result.rebuilt else "no report changed"
        print(f"{counted(len(result.contexts), 'report')} ({changed}): {options.output / 'index.html'}")
    return code


def _check(options: argparse.Namespace) -> int:
    from fcareport.commands.check import check

    return _conclude(check(options.source, print), options.strict)


def _serve(options: argparse.Namespace) -> int:
    from fcareport.commands.serve import serve

    serve(options.source, options.port, _conclude, opens_browser=options.open)
    return 0


def _explore(options: argparse.Namespace) -> int:
    from fcareport.commands.explore import explore

    with suppress(ImportError):
        import readline  # noqa: F401  With it, `input` lets a line be edited. Windows needs none and has none.
    explore(options.file, input, print)
    return 0


def _init(options: argparse.Namespace) -> int:
    from fcareport.output.starter import write_starter

    for line in write_starter(options.folder, options.install_from):
        print(line)
    return 0


def _bundle(options: argparse.Namespace) -> int:
    from fcareport.commands.bundle import bundle

    if options.allow and not options.anonymous:
        raise UsageError("--allow has a meaning only with --anonymous.")
    if options.whole_sources and options.output.suffix.lower() == ".html":
        raise UsageError("an HTML bundle holds no sources. For --whole-sources, name a .zip file.")
    result = bundle(
        options.source,
        options.output,
        anonymous=options.anonymous,
        allowed=options.allow,
        whole_sources=options.whole_sources,
        jobs=available_cores(),
    )
    code = _conclude(result, options.strict)
    if result.contexts:
        line = f"{counted(len(result.contexts), 'report')} in {options.output}."
        if options.whole_sources:
            line += " It holds the source files whole, ignored columns and hidden sheets included."
        print(line)
    return code


def _verify(options: argparse.Namespace) -> int:
    from fcareport.verify.site import verify

    verdict = verify(options.site)
    for line in verdict.confirmed:
        print(line)
    _tell("not checked: ", verdict.unchecked)
    _tell("false: ", verdict.false)
    return int(bool(verdict.false))


def _catalogue(options: argparse.Namespace) -> int:
    from fcareport.commands.catalogue import write_catalogue

    print(write_catalogue(options.language, options.templates))
    return 0

"""The simple format of conexp-clj: a line that names it, and a context or a many-valued context as Clojure data."""

from collections.abc import Mapping
from typing import Any

from fcareport.reading.formats.parts import LISTED_PAIRS, Grid, Relation, context_of_lists, grid_of_values, item_order
from fcareport.reading.notices import Notice
from fcareport.support.messages import InputError
from fcareport.support.phrases import Phrase
from fcareport.support.text import clean

SIMPLE = Phrase("simple format of conexp-clj")
EXPECTED = "expected {:context [objects attributes pairs]} after the first line, with every name declared."


def read_simple(text: str) -> list[Grid | Relation]:
    import edn_format

    try:
        document = edn_format.loads(text.lstrip().partition("\n")[2], write_ply_tables=False)
        ((kind, (objects, attributes, incidence)),) = document.items()
        if kind.name not in ("context", "many-valued-context", "mv-context"):
            raise InputError(EXPECTED)
        return [_part(_names(objects), _names(attributes), incidence)]
    except InputError:
        raise
    except (ValueError, TypeError, AttributeError, LookupError, ArithmeticError, NotImplementedError, RecursionError):
        raise InputError(EXPECTED, "line 2") from None


def _text(value: Any) -> str:
    import edn_format

    return clean(value if isinstance(value, str) else edn_format.dumps(value).removeprefix(":"))


def _names(values: Any) -> dict[Any, str]:
    """Return the name of each value. They are sorted, since a set has no order."""
    return dict(sorted(((value, _text(value)) for value in values), key=lambda pair: (item_order(pair[1]), repr(pair))))


def _part(objects: dict[Any, str], attributes: dict[Any, str], incidence: Any) -> Grid | Relation:
    if isinstance(incidence, Mapping):
        values = {(objects[g], attributes[m]): "" if v is None else _text(v) for (g, m), v in incidence.items()}
        return grid_of_values(SIMPLE(), list(objects.values()), list(attributes.values()), values)
    index = {m: place for place, m in enumerate(attributes)}
    intents: dict[Any, list[int]] = {g: [] for g in objects}
    for g, m in incidence:
        intents[g].append(index[m])
    context = context_of_lists(list(objects.values()), list(attributes.values()), intents.values())
    return Relation(SIMPLE(), context, (Notice(LISTED_PAIRS()),))

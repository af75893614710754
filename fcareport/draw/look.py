"""What a diagram shows besides its order, and how it is to be printed."""

from collections.abc import Sequence
from dataclasses import dataclass
from gettext import NullTranslations

from fcareport.core.bits import Bits
from fcareport.core.context import Context
from fcareport.draw.diagrams.saved import SavedLayout
from fcareport.settings.views import FigureSettings
from fcareport.support.phrases import ENGLISH


@dataclass(frozen=True)
class Look:
    labels: str = "names"
    """What stands below a node: the "names" of its own objects, or the "counts" or "shares" of its extent."""
    classes: Context | None = None
    """Decision attributes. Each node then shows how its extent divides among them."""
    object_places: Sequence[int] | None = None
    """Where the objects stand in `classes`, if they are only some. A class then keeps its colour from the whole."""
    note: str = ""
    """A sentence under the diagram. A figure of only some objects says here which they are."""
    highlight: Bits | None = None
    """Attributes whose concept is marked, with what lies above and below it."""
    marked: Sequence[int] = ()
    """Nodes to mark as a witness, such as the five of an N5."""
    saved: SavedLayout | None = None
    width: float = FigureSettings.width
    """The most that the figure may take in print, in TeX's points."""
    greyscale: bool = False
    translations: NullTranslations = ENGLISH
    object_names: Sequence[str] | None = None
    """What to write in place of the context's names. A view passes those of the whole table, with its subscripts."""
    attribute_names: Sequence[str] | None = None
    inner_names: Sequence[str] | None = None
    """The same for the inner attributes of a nested diagram."""

    @property
    def has_pies(self) -> bool:
        return bool(self.classes and self.classes.attributes)


PLAIN = Look()

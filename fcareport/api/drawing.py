"""What lattices and views share: a figure in every format."""

from abc import ABC, abstractmethod
from functools import cached_property

from fcareport.draw.figure import Figure
from fcareport.draw.writers.graphviz import Rendering
from fcareport.draw.writers.svg import to_svg
from fcareport.draw.writers.tikz import to_tikz
from fcareport.support.limits import LimitReached


class Drawable(ABC):
    @abstractmethod
    def _draw(self) -> Figure:
        """Return the diagram. Raises `LimitReached` if it is too large to draw."""

    @cached_property
    def _figure(self) -> Figure:
        return self._draw()

    def to_svg(self) -> str:
        return to_svg(self._figure)

    def to_pdf(self) -> bytes:
        return Rendering(self._figure).pdf()

    def to_png(self) -> bytes:
        return Rendering(self._figure).png()

    def to_dot(self) -> str:
        return Rendering(self._figure).dot

    def to_tikz(self) -> str:
        return to_tikz(self._figure)

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg()
        except LimitReached:
            return None

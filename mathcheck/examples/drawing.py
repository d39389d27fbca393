"""Draws figures as SVG, without the work that `savefig` would repeat for each."""

import io
from collections.abc import Iterable
from unittest.mock import patch

from matplotlib import rc_context
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.textpath import TextToPath

NO_METADATA = dict.fromkeys(("Date", "Creator", "Format", "Type"))
_POINTS_PER_INCH = 72


def drawn(figures: Iterable[Figure]) -> list[str]:
    # Matplotlib remembers a label's size and shape for one renderer only, and frames share labels.
    with patch("matplotlib.text.TextToPath", return_value=TextToPath()):
        measuring = RendererSVG(1, 1, io.StringIO())
        return [_svg(figure, measuring) for figure in figures]


def _svg(figure: Figure, measuring: RendererSVG) -> str:
    if layout := figure.get_layout_engine():
        # Left to `savefig`, the layout comes with a whole drawing that is thrown away.
        dpi, figure.dpi = figure.dpi, _POINTS_PER_INCH
        with patch.object(figure.canvas, "get_renderer", lambda: measuring, create=True):
            layout.execute(figure)
        figure.dpi = dpi
        with rc_context({"figure.constrained_layout.use": False, "figure.autolayout": False}):
            figure.set_layout_engine(None)
    buffer = io.StringIO()
    figure.savefig(buffer, format="svg", metadata=NO_METADATA)
    return buffer.getvalue()

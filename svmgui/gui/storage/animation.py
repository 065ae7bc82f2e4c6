"""An animation as a GIF, or as a PDF with a page for each frame. Each frame is a figure."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSize

from svmgui.core.progress import ProgressCallback
from svmgui.formats.scene_file import SceneFile
from svmgui.formats.writing.gif import Gif, Pixels
from svmgui.gui.canvas.export import export_snapshot, plane_export
from svmgui.gui.canvas.figure import plane_area
from svmgui.gui.canvas.snapshot import Snapshot
from svmgui.gui.dialogs.animating import Settings
from svmgui.gui.plotting.export import THEME, FigureExport, Pdf, pixels_of
from svmgui.gui.plotting.figure import Figure
from svmgui.gui.plotting.text import plain_text
from svmgui.gui.plotting.viewport import Viewport
from svmgui.gui.state.frame import make_frame
from svmgui.gui.state.session import Session
from svmgui.gui.storage.job import Recipe
from svmgui.models.training import train
from svmgui.teaching.animations import Animation, Still
from svmgui.teaching.projection import AlongF, project

_DPI = 144  # which makes a GIF 1,200 pixels wide
_PAUSE = 1.0  # seconds more for the first frame and the last
_SHORTEST = 0.02  # seconds of a frame. Players slow down any that are shorter
_DRAWING = 0.85  # the share of a GIF's work that comes before it is encoded
_BAND = 2 * THEME.large_text  # the height under the figure, for its caption
_TRACK = 200  # the width of the line along which a dot shows how far the animation has got


def animation_file(settings: Settings, session: Session) -> Recipe:
    """Of the scene and the view as they are now. The user may go on changing both."""
    frames = _Frames(settings.animation, settings.frames, session)
    return _as_gif(frames, settings.seconds) if settings.suffix == ".gif" else _as_pdf(frames)


class _Frames:
    """Solves one still after another in the background, each from the solution before."""

    def __init__(self, animation: Animation, count: int, session: Session) -> None:
        self._begin = partial(animation.stills, session.scene, count)
        self._stills: Iterator[Still] | None = None
        self._view = replace(session.view.capture(), range=session.view.viewport.view)
        self._projection, self._ghost = session.view.projection, session.trainer.ghost
        self._fit = session.trainer.frame.answer
        self._viewport: Viewport | None = None

    def next(self, watch: ProgressCallback) -> tuple[Still, Snapshot] | None:
        self._stills = self._stills or self._begin(watch)
        if (still := next(self._stills, None)) is None:
            return None
        if not (self._fit and still.iterate):
            self._fit = train(still.scene.dataset, still.scene.model, self._fit, watch=watch)
        shot = export_snapshot(self._fit, SceneFile(still.scene, self._view), self._ghost)
        self._viewport = self._viewport or shot.viewport
        if still.iterate or not shot.projection.is_whole:
            shot = self._on_held_axes(still, shot)
        return still, shot

    def figure(self, still: Still, shot: Snapshot) -> FigureExport:
        figure = plane_export(replace(shot, selection=still.moving))
        return _captioned(figure, still) if still.caption else figure

    def _on_held_axes(self, still: Still, shot: Snapshot) -> Snapshot:
        """With any iterate, and on the user's axes. A lone figure finds its own principal axes."""
        assert self._fit
        held, viewport, view = self._projection, self._viewport or shot.viewport, self._view
        projection = project(still.scene, view, solved=isinstance(held, AlongF), held=held)
        frame = make_frame(
            projection,
            self._fit,
            view.pair,
            viewport,
            final=True,
            iterate=still.iterate,
            ghost=self._ghost,
        )
        frame = replace(frame, baselines=shot.frame.baselines, second=shot.frame.second)
        return replace(
            shot, projection=frame.completing(projection), frame=frame, viewport=viewport
        )


def _as_gif(frames: _Frames, seconds: float) -> Recipe:
    with closing(Gif()) as gif:
        size = None
        while made := (yield frames.next):
            still, figure = made[0], frames.figure(*made)
            size = size or figure.size
            pixels = pixels_of(replace(figure, size=size).image(_DPI))
            yield partial(_add, gif, pixels)
            yield _DRAWING * still.share
        content: bytes = yield partial(_encoded, gif, seconds)
        return content


def _as_pdf(frames: _Frames) -> Recipe:
    made = yield frames.next
    with closing(Pdf(frames.figure(*made).size)) as pdf:
        while made:
            pdf.new_page()
            frames.figure(*made).paint(pdf.painter)
            yield made[0].share
            made = yield frames.next
        return pdf.close()


def _add(gif: Gif, pixels: Pixels, _watch: ProgressCallback) -> None:
    gif.add(pixels)


def _encoded(gif: Gif, seconds: float, watch: ProgressCallback) -> bytes:
    """The motion takes so many seconds, and rests at both ends."""
    durations = [max(seconds / len(gif), _SHORTEST)] * len(gif)
    durations[0] = durations[-1] = durations[0] + _PAUSE
    return gif.encoded(durations, watch)


def _captioned(plane: FigureExport, still: Still) -> FigureExport:
    area, y = plane_area(*THEME.figure_size, THEME), plane.size.height() + _BAND / 2
    track = np.array([[area.right() - _TRACK, y], [area.right(), y]]) - (THEME.gap, 0)
    room = track[0, 0] - area.left() - 2 * THEME.gap
    caption = plain_text(still.caption, THEME.large_text, bold=True, most=room)

    def draw(figure: Figure) -> None:
        plane.draw(figure)
        band, reached = figure.add_overlay(), track[0] + (still.share * _TRACK, 0)
        band.text(caption, (area.left(), y), THEME.ink)
        band.curves([track], THEME.border, THEME.boundary_line)
        band.curves([np.array([track[0], reached])], THEME.ink, THEME.boundary_line)
        band.dot(reached, THEME.ink, 1.0, hollow=True)

    return replace(plane, size=plane.size + QSize(0, _BAND), draw=draw)

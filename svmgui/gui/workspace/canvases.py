"""The canvas or, while two models are compared, one for each under its name."""

from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from svmgui.gui.canvas.widget import Canvas
from svmgui.gui.state.comparing import is_comparing
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import label
from svmgui.gui.widgets.layouts import column, framed, row
from svmgui.i18n import _
from svmgui.teaching.comparison import LETTERS


class Canvases(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.first = Canvas(session)
        self.second: Canvas | None = None
        """It is made when it is first needed."""
        self.titles: list[QLabel] = []
        self._halves: list[QWidget] = []
        self._row = row(gap=0)
        self.setLayout(self._row)
        self._add(self.first)
        session.document.scene_changed.connect(self._refresh)
        self._refresh()

    def _add(self, canvas: Canvas) -> None:
        # Bars, or the other model, may take the rest.
        canvas.setMinimumSize(*(side // 5 for side in self._session.theme.figure_size))
        title = label(role="strong")
        title.setIndent(self._session.theme.gap)
        title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        half = framed(column(title, canvas, gap=0))
        half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._row.addWidget(half, 1)
        self.titles.append(title)
        self._halves.append(half)

    def _refresh(self) -> None:
        scene = self._session.scene
        if (both := is_comparing(scene)) and not self.second:
            self.second = Canvas(self._session, 1)
            self._add(self.second)
        self.titles[0].setVisible(both)
        if self.second:
            self._halves[1].setVisible(both)
        if both:
            for title, letter, model in zip(self.titles, LETTERS, scene.models, strict=True):
                title.setText(f"{letter}: {_(model.svm.title)} · {_(model.kernel.title)}")

"""The bar above the canvas: the class to place, the common actions, and the pair on show."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QToolButton, QWidget

from svmgui.gui.actions import Actions
from svmgui.gui.document import Document
from svmgui.gui.drawing.markers import class_icon
from svmgui.gui.widgets import Switch, caption, framed, label, row, tooltip
from svmgui.i18n import _
from svmgui.teaching.explanations import pair_title


class Toolbar(QWidget):
    def __init__(self, document: Document, actions: Actions) -> None:
        super().__init__()
        self._document = document
        self._shown_classes: object = None
        self._choices: list[tuple[str, frozenset[int] | None]] = []
        self.classes = Switch(_("Class to place"))
        self.classes.chosen.connect(document.set_placing)
        self.pairs = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.pairs.setAccessibleName(_("Pair to show"))
        self.pairs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.pairs.setMaximumWidth(document.theme.panel_width * 2 // 5)
        self.pairs.activated.connect(lambda index: document.set_focus(self._choices[index][1]))
        self._pairs_title = label(_("Show"), "muted")

        gap = document.theme.gap
        place = (label(_("Place"), "muted"), self.classes, _button(actions.edit_classes))
        history = map(_button, (actions.undo, actions.redo))
        canvas = map(_button, (actions.snap, actions.fit, actions.clear))
        items = (*place, gap, *history, gap, *canvas, None, self._pairs_title, self.pairs)
        tools = framed(row(*items, gap=gap // 2 + 1))
        self.workspace = Switch(_("Workspace"), [_("Classifier"), _("Lagrange lab")])
        self.workspace.show_choice(0)
        self.workspace.chosen.connect(lambda index: document.set_workspace(in_lab=index == 1))
        document.layout_changed.connect(lambda: self.workspace.show_choice(int(document.in_lab)))
        document.layout_changed.connect(lambda: tools.setVisible(not document.in_lab))
        layout = row(self.workspace, tools, None, gap=2 * gap)
        layout.setStretchFactor(tools, 1000)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

        for signal in (document.scene_changed, document.tool_changed, document.preferences.changed):
            signal.connect(self._refresh_classes)
        for signal in (document.frame_changed, document.tool_changed):
            signal.connect(self._refresh_pairs)
        self._refresh_classes()
        self._refresh_pairs()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh_classes()

    def _refresh_classes(self) -> None:
        document, scene = self._document, self._document.scene
        state = (scene.classes, document.placing, document.theme, self.width())
        if state == self._shown_classes:
            return
        self._shown_classes = state
        titles = [scene.class_title(k) for k in range(len(scene.classes))]
        # Where names would not fit, only the chosen class shows its own.
        room = self.width() - document.theme.panel_width * (1.4 if len(titles) == 2 else 1.85)
        needed = sum(self.fontMetrics().horizontalAdvance(title[:16]) + 48 for title in titles)
        self.classes.set_titles(
            [
                caption(title, 16) if needed < room or k == document.placing else ""
                for k, title in enumerate(titles)
            ]
        )
        for k, (chip, title) in enumerate(zip(self.classes.buttons, titles, strict=True)):
            chip.setIcon(class_icon(document.theme, k))
            chip.setAccessibleName(title)
            chip.setToolTip(tooltip(_("{name} (key {key})").format(name=title, key=(k + 1) % 10)))
        self.classes.show_choice(min(document.placing, len(titles) - 1))

    def _refresh_pairs(self) -> None:
        frame = self._document.trainer.frame
        pairs = frame.classifier.pairs if frame.classifier else ()
        choices = [
            (_("All classes"), None),
            *((pair_title(frame.scene, p), frozenset(p.sides)) for p in pairs),
        ]
        with QSignalBlocker(self.pairs):
            if choices != self._choices:
                self._choices = choices
                self.pairs.clear()
                self.pairs.addItems([title for title, _labels in choices])
            keys = [labels for _title, labels in choices]
            focus = self._document.focus
            self.pairs.setCurrentIndex(keys.index(focus) if focus in keys else 0)
        for widget in (self.pairs, self._pairs_title):
            widget.setVisible(len(pairs) > 1)


def _button(action: QAction) -> QToolButton:
    result = QToolButton()
    result.setDefaultAction(action)
    return result

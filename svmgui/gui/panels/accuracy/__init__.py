"""The Accuracy tab: test points, how many are classified rightly, and the map over C and γ."""

import itertools

from PySide6.QtWidgets import QBoxLayout, QComboBox

from svmgui.gui import edits
from svmgui.gui.document import Document
from svmgui.gui.layouts import column, framed, row
from svmgui.gui.panels.accuracy.confusion import Confusion
from svmgui.gui.panels.accuracy.search import SearchView
from svmgui.gui.panels.base import Figures, Panel
from svmgui.gui.widgets import button, label
from svmgui.i18n import N_, _
from svmgui.teaching.generators import with_fresh_test_points

_SHARES = (0.1, 0.2, 0.3, 0.5)


class AccuracyPanel(Panel):
    title = N_("Accuracy")

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._seeds = itertools.count()  # each click draws anew, and a lecture can be repeated
        self.share = QComboBox()
        self.share.addItems([f"{share:.0%}" for share in _SHARES])
        self.share.setCurrentIndex(_SHARES.index(0.3))
        self.share.setAccessibleName(_("Share to hold out"))
        self.hold_out = button(_("Hold out"), self._hold_out)
        self.draw = button(_("Draw fresh"), self._draw)
        self.draw.setToolTip(_("New points from the generator that made this example"))
        self.load = button(_("Load…"), document.test_file_requested.emit)
        self.merge = button(_("Train on them too"), self._train_on_all)
        self.remove = button(_("Remove them"), self._remove)
        self.merge.hide()
        self.remove.hide()
        self.figures = Figures({_("Training accuracy"): 1})
        self.test_figures = Figures({_("Test accuracy"): 1})
        self.confusion, self.search = Confusion(document), SearchView(document)

        gap = document.theme.gap
        sources = row(
            self.hold_out,
            self.share,
            self.draw,
            self.load,
            self.merge,
            self.remove,
            None,
            gap=gap // 2,
        )
        numbers: QBoxLayout = column(self.figures, self.test_figures, None, gap=gap // 2)
        if document.projector:
            numbers = row(self.figures, self.test_figures, gap=gap)
        results = row(numbers, self.confusion, gap=gap)
        results.setStretchFactor(numbers, 1)
        self._sources = framed(column(label(_("Test points"), "strong"), sources, gap=gap // 2))
        layout = column(self._sources, 2, results, 2, self.search, gap=gap // 2, margin=gap + 4)
        layout.setStretchFactor(self.search, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        scene, classifier = self.document.scene, self.document.frame.classifier
        self._sources.setVisible(not (self.document.projector and scene.is_test.any()))
        self.confusion.setVisible(not self.document.projector)
        self.hold_out.setEnabled(len(scene) > 2)
        self.draw.setEnabled(scene.recipe is not None)
        # One set at a time: a second draw would have to train on the first, or delete it.
        for control in (self.hold_out, self.share, self.draw, self.load):
            control.setVisible(not scene.is_test.any())
        for control in (self.merge, self.remove):
            control.setVisible(bool(scene.is_test.any()))
        for figures, test in ((self.figures, False), (self.test_figures, True)):
            text = None
            if classifier and classifier.status == "optimal":
                total = int((classifier.scene.is_test == test).sum())
                right = total - classifier.errors(test=test)
                counts = _("{count} of {total}").format(count=right, total=total)
                counts = "" if self.document.projector else f"  ({counts})"
                text = [f"{right / total:.1%}{counts}"] if total else None
            figures.show_values(text)
        self.confusion.refresh()
        self.search.refresh()

    def stop(self) -> None:
        self.search.worker.stop()

    def _hold_out(self) -> None:
        scene = self.document.scene.held_out(_SHARES[self.share.currentIndex()], next(self._seeds))
        self.document.edit(scene, _("Hold Out"))

    def _draw(self) -> None:
        size, seed = max(100, int((~self.document.scene.is_test).sum())), next(self._seeds)
        edits.attempt(
            self.document, lambda s: with_fresh_test_points(s, size, seed), _("Draw Test Points")
        )

    def _train_on_all(self) -> None:
        self.document.edit(self.document.scene.held_out(0, 0), _("Train on All"))

    def _remove(self) -> None:
        scene = self.document.scene
        self.document.edit(scene.removed(scene.is_test), _("Remove Test Points"))

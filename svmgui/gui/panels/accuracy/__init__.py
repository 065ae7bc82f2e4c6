"""The Accuracy tab: test points, how many are classified rightly, and the map over C and γ."""

import itertools
from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QBoxLayout, QComboBox

from svmgui.core.arrays import Indices
from svmgui.gui.panels.accuracy.confusion import Confusion, Counts
from svmgui.gui.panels.accuracy.search import SearchView
from svmgui.gui.panels.base import Figures, Panel
from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.gui.state.worker import Worker
from svmgui.gui.widgets.basic import button, label
from svmgui.gui.widgets.layouts import column, framed, row
from svmgui.i18n import N_, _
from svmgui.teaching.generators import with_fresh_test_points

_SHARES = (0.1, 0.2, 0.3, 0.5)


class AccuracyPanel(Panel):
    title = N_("Accuracy")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._worker = Worker(self)
        self._seeds = itertools.count()  # each click draws anew, and a lecture can be repeated
        self.share = QComboBox()
        self.share.addItems([f"{share:.0%}" for share in _SHARES])
        self.share.setCurrentIndex(_SHARES.index(0.3))
        self.share.setAccessibleName(_("Share to hold out"))
        self.hold_out = button(_("Hold out"), self._hold_out)
        self.draw = button(_("Draw fresh"), self._draw)
        self.draw.setToolTip(_("New points from the generator that made this example"))
        self.load = button(_("Load…"), session.dialogs.load_test_file)
        self.merge = button(_("Train on them too"), self._train_on_all)
        self.remove = button(_("Remove them"), self._remove)
        self.merge.hide()
        self.remove.hide()
        self.figures = Figures({_("Training accuracy"): 1})
        self.test_figures = Figures({_("Test accuracy"): 1})
        self.confusion, self.search = Confusion(session), SearchView(session)

        gap = session.theme.gap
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
        if session.projector:
            numbers = row(self.figures, self.test_figures, gap=gap)
        results = row(numbers, self.confusion, gap=gap)
        results.setStretchFactor(numbers, 1)
        self._sources = framed(column(label(_("Test points"), "strong"), sources, gap=gap // 2))
        layout = column(self._sources, 2, results, 2, self.search, gap=gap // 2, margin=gap + 4)
        layout.setStretchFactor(self.search, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        scene, classifier = self.session.scene, self.session.frame.classifier
        self._sources.setVisible(not (self.session.projector and scene.dataset.is_test.any()))
        self.confusion.setVisible(not self.session.projector)
        self.hold_out.setEnabled(len(scene) > 2)
        self.draw.setEnabled(scene.dataset.generator is not None)
        # One set at a time: a second draw would have to train on the first, or delete it.
        for control in (self.hold_out, self.share, self.draw, self.load):
            control.setVisible(not scene.dataset.is_test.any())
        for control in (self.merge, self.remove):
            control.setVisible(bool(scene.dataset.is_test.any()))
        if classifier and classifier.status == "optimal":
            self._worker.submit(partial(Counts.of, classifier), self._show_counts)
        else:
            self._worker.cancel()
            self._show_counts(None)
        self.search.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._worker.cancel()
        self._show_counts(None)  # they would be out of date when next seen

    def _show_counts(self, counts: Counts | None) -> None:
        self.figures.show_values(self._accuracy(counts.training) if counts else None)
        self.test_figures.show_values(self._accuracy(counts.test) if counts else None)
        self.confusion.show_counts(counts)

    def _accuracy(self, confusion: Indices) -> list[str] | None:
        right, total = int(confusion.trace()), int(confusion.sum())
        if not total:
            return None
        share, count = (
            f"{right / total:.1%}",
            _("{count} of {total}").format(count=right, total=total),
        )
        return [share if self.session.projector else f"{share}  ({count})"]

    def _hold_out(self) -> None:
        scene = self.session.scene.held_out(_SHARES[self.share.currentIndex()], next(self._seeds))
        self.session.document.edit(scene, _("Hold Out"))

    def _draw(self) -> None:
        size, seed = max(100, int(self.session.scene.dataset.is_training.sum())), next(self._seeds)
        edits.change_points(
            self.session, lambda old: with_fresh_test_points(old, size, seed), _("Draw Test Points")
        )

    def _train_on_all(self) -> None:
        self.session.document.edit(self.session.scene.held_out(0, 0), _("Train on All"))

    def _remove(self) -> None:
        edits.change_points(
            self.session, lambda old: old.removed(old.is_test), _("Remove Test Points")
        )

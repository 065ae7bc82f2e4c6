"""The buttons that make test points, or do away with them."""

import itertools

from PySide6.QtWidgets import QComboBox, QWidget

from svmgui.dataset import Split
from svmgui.gui.state import edits
from svmgui.gui.state.session import Session
from svmgui.gui.widgets.basic import button, label
from svmgui.gui.widgets.layouts import row
from svmgui.i18n import _
from svmgui.teaching.generators import with_fresh_test_points

_SHARES = (0.1, 0.2, 0.3, 0.5)


class TestPointsBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._seeds = itertools.count()  # each click draws anew, and a lecture can be repeated
        self._share = QComboBox()
        self._share.addItems([f"{share:.0%}" for share in _SHARES])
        self._share.setCurrentIndex(_SHARES.index(0.3))
        self._share.setAccessibleName(_("Share to hold out"))
        self._hold = button(_("Hold out"), self._hold_out)
        self._fresh = button(_("Draw fresh"), self._draw)
        self._fresh.setToolTip(_("New points from the generator that made this example"))
        load = button(_("Load…"), lambda: session.dialogs.load_points(Split.TEST))
        self._making = (self._hold, self._share, self._fresh, load)
        self._ending = (
            button(_("Train on them too"), self._train_on_all),
            button(_("Remove them"), self._remove),
        )
        self._title = label(_("Test points"), "strong")
        self.setLayout(
            row(self._title, 2, *self._making, *self._ending, None, gap=session.theme.gap // 2)
        )
        for control in self._ending:
            control.hide()

    def refresh(self) -> None:
        """One set at a time: a second draw would have to train on the first, or delete it."""
        dataset = self._session.scene.dataset
        tested = bool(dataset.is_test.any())
        self._title.setVisible(tested or not self._session.document.in_lesson)  # for want of room
        self._hold.setEnabled(bool(dataset.is_training.sum() > 2))
        self._fresh.setEnabled(dataset.generator is not None)
        for control in self._making:
            control.setVisible(not tested)
        for control in self._ending:
            control.setVisible(tested)

    def _hold_out(self) -> None:
        scene = self._session.scene.held_out(_SHARES[self._share.currentIndex()], next(self._seeds))
        self._session.document.edit(scene, _("Hold Out"))

    def _draw(self) -> None:
        session, seed = self._session, next(self._seeds)
        size = max(100, int(session.scene.dataset.is_training.sum()))
        edits.change_points(
            session, lambda old: with_fresh_test_points(old, size, seed), _("Draw Test Points")
        )

    def _train_on_all(self) -> None:
        self._session.document.edit(self._session.scene.held_out(0, 0), _("Train on All"))

    def _remove(self) -> None:
        edits.change_points(
            self._session, lambda old: old.removed(old.is_test), _("Remove Test Points")
        )

"""The About box, with the licences of all that svmgui is built on."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QLabel, QListWidget, QTextBrowser, QWidget

from svmgui import __version__
from svmgui.gui.layouts import column, row
from svmgui.gui.theme import Theme
from svmgui.gui.widgets import button, label
from svmgui.i18n import _
from svmgui.locations import ICON, RESOURCES


def show_about(parent: QWidget, theme: Theme) -> None:
    dialog, gap = QDialog(parent), theme.gap
    dialog.setWindowTitle(_("About svmgui"))
    icon = QLabel(pixmap=QIcon(str(ICON)).pixmap(4 * theme.icon))
    terms = _(
        "It comes with no warranty. It uses cvxopt under the GNU GPL, version 3 or later, and Qt "
        "under the GNU LGPL, version 3. The executable bundle may be handed on under their terms."
    )
    words = column(
        label(f"svmgui {__version__}", "figure"),
        label(_("Learn and teach support vector machines by hand.")),
        label(terms, "muted", wrap=True),
        gap=2,
    )
    heading = row(icon, words, gap=2 * gap)
    heading.setStretchFactor(words, 1)
    close = row(None, button(_("Close"), dialog.accept), gap=0)
    dialog.setLayout(column(heading, row(*_licences(theme), gap=gap), close, gap=gap, margin=gap))
    dialog.resize(60 * theme.text, 36 * theme.text)
    dialog.exec()
    dialog.deleteLater()


def _licences(theme: Theme) -> tuple[QListWidget, QTextBrowser]:
    """A list of the texts, and the chosen one."""
    paths = sorted(
        (RESOURCES / "licences").glob("*.txt"),
        key=lambda path: (path.stem != "Overview", path.stem.casefold()),
    )
    names, page = QListWidget(), QTextBrowser()
    names.setAccessibleName(_("Licences"))
    names.setFixedWidth(3 * theme.field_width)
    names.addItems([path.stem for path in paths])
    names.currentRowChanged.connect(lambda k: page.setPlainText(paths[k].read_text("utf-8")))
    names.setCurrentRow(0)
    return names, page

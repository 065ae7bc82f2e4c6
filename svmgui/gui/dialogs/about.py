"""The About box, with the licences of all that svmgui is built on."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QListWidget, QTextBrowser, QWidget

from svmgui import __version__
from svmgui.gui.desktop.theme import Theme
from svmgui.gui.dialogs.page import show_page
from svmgui.gui.widgets.basic import label
from svmgui.gui.widgets.layouts import column, row
from svmgui.i18n import _
from svmgui.locations import ICON, RESOURCES


def show_about(parent: QWidget, theme: Theme) -> None:
    gap = theme.gap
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
    licences = row(*_licences(theme), gap=gap)
    show_page(parent, theme, _("About svmgui"), [heading, licences], (60, 36))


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

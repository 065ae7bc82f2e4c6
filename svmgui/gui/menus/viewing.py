"""The View and Help menus."""

from functools import partial

from PySide6.QtGui import QAction

from svmgui.gui.dialogs import help
from svmgui.gui.dialogs.about import show_about
from svmgui.gui.menus.builder import Builder
from svmgui.gui.panels import PANELS
from svmgui.i18n import LANGUAGES, _

_ZOOM = 1.4


def view_menu(builder: Builder) -> tuple[QAction, QAction, QAction]:
    menu, add, document = builder.menu(_("&View")), builder.add, builder.document
    preferences, show = document.preferences, document.view_requested.emit
    for k, panel in enumerate(PANELS, 1):
        add(
            menu, _(panel.title), partial(document.show_tab, panel.title.lower(), None), f"Ctrl+{k}"
        )
    add(menu, _("Lagrange lab"), partial(document.show_tab, "lab", None), "Ctrl+L")
    menu.addSeparator()
    fit = add(
        menu, _("Fit to Points"), lambda: show(document.scene.fitted_view()), "F", short=_("Fit")
    )
    add(menu, _("Zoom In"), lambda: show(document.viewport.view.zoomed(_ZOOM)), "+", "=")
    add(menu, _("Zoom Out"), lambda: show(document.viewport.view.zoomed(1 / _ZOOM)), "-")
    snap = add(
        *(menu, _("Snap to Grid"), lambda: preferences.set_snap(not preferences.snap), "S"),
        short=_("Snap"),
        checked=lambda: preferences.snap,
    )
    menu.addSeparator()
    projector = add(
        *(
            menu,
            _("Projector"),
            lambda: document.set_projector(not document.projector),
            "F5",
            "F11",
        ),
        checked=lambda: document.projector,
    )
    add(
        menu,
        _("Dark Theme"),
        lambda: preferences.set_dark(not preferences.dark),
        checked=lambda: preferences.dark,
    )
    languages = menu.addMenu("Language / 语言")
    for code, name in LANGUAGES.items():
        add(
            *(languages, name, partial(preferences.set_language, code)),
            checked=partial(lambda code: preferences.language == code, code),
        )
    return snap, fit, projector


def help_menu(builder: Builder) -> None:
    menu, add, window, document = (
        builder.menu(_("&Help")),
        builder.add,
        builder.window,
        builder.document,
    )
    add(
        menu,
        _("Mouse and Keys"),
        lambda: help.show_shortcuts(window, document.theme, builder.actions),
        "F1",
    )
    add(menu, _("Notation"), lambda: help.show_notation(window, document.theme))
    add(menu, _("About svmgui"), lambda: show_about(window, document.theme))

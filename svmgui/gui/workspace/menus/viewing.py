"""The View and Help menus."""

from functools import partial

from PySide6.QtGui import QAction

from svmgui.gui.dialogs import help
from svmgui.gui.dialogs.about import show_about
from svmgui.gui.panels import PANELS
from svmgui.gui.state.view_model import LAB
from svmgui.gui.workspace.menus.builder import Builder
from svmgui.gui.workspace.menus.layers import LayersMenu
from svmgui.gui.workspace.side_panel import SidePanel
from svmgui.i18n import LANGUAGES, _
from svmgui.teaching.projection import PROJECTION_TITLES, projection_titles

_ZOOM = 1.4


def view_menu(
    builder: Builder, panel: SidePanel, layers: LayersMenu
) -> tuple[QAction, QAction, QAction]:
    menu, add, toggle = builder.menu(_("&View")), builder.add, builder.toggle
    view, preferences = builder.session.view, builder.session.preferences

    def zoom(factor: float) -> None:
        view.show_range(view.viewport.view.zoomed(factor))

    def project(on: bool) -> None:
        preferences.set_projector(builder.window.screen().size() if on else None)

    for k, tab in enumerate(PANELS, 1):
        add(menu, _(tab.title), partial(view.show_tab, tab.title.lower()), f"Ctrl+{k}")
    add(menu, _("Lagrange lab"), partial(view.show_tab, LAB), "Ctrl+L")
    menu.addSeparator()
    toggle(menu, _("Plot Alone"), lambda: view.alone, view.set_alone, "Z")
    toggle(menu, _("Side Panel"), lambda: panel.is_open, panel.set_open, "T")
    layers.join(menu)
    menu.addSeparator()
    fit = add(menu, _("Fit to Points"), view.fit_range, "F", short=_("Fit"))
    add(menu, _("Zoom In"), partial(zoom, _ZOOM), "+", "=")
    add(menu, _("Zoom Out"), partial(zoom, 1 / _ZOOM), "-")
    snap = toggle(
        menu,
        _("Snap to Grid"),
        lambda: preferences.snap,
        preferences.set_snap,
        "S",
        short=_("Snap"),
    )
    projections = menu.addMenu(_("Many Features"))
    for name, title in PROJECTION_TITLES.items():
        builder.choice(
            projections,
            _(title),
            name,
            lambda: view.projection.name,
            view.choose_projection,
            enabled=partial(lambda name: name in projection_titles(builder.session.scene), name),
        )
    menu.addSeparator()
    projector = toggle(
        menu, _("Projector"), lambda: builder.session.projector, project, "F5", "F11"
    )
    toggle(menu, _("Dark Theme"), lambda: preferences.dark, preferences.set_dark)
    languages = menu.addMenu("Language / 语言")
    for code, name in LANGUAGES.items():
        builder.choice(
            languages, name, code, lambda: preferences.language, preferences.set_language
        )
    return snap, fit, projector


def help_menu(builder: Builder) -> None:
    menu, add = builder.menu(_("&Help")), builder.add
    window, session = builder.window, builder.session
    add(
        menu,
        _("Mouse and Keys"),
        lambda: help.show_shortcuts(window, session.theme, builder.actions),
        "F1",
    )
    add(menu, _("Notation"), lambda: help.show_notation(window, session.theme))
    add(menu, _("About svmgui"), lambda: show_about(window, session.theme))

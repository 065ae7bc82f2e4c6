"""The View and Help menus."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from svmgui.gui.dialogs import help
from svmgui.gui.dialogs.about import show_about
from svmgui.gui.panels import PANELS
from svmgui.gui.state.view_model import LAB
from svmgui.gui.workspace.menus.builder import Builder
from svmgui.i18n import LANGUAGES, _
from svmgui.teaching.projection import PROJECTION_TITLES, projection_titles
from svmgui.view import LAYERS

_ZOOM = 1.4


def view_menu(builder: Builder) -> tuple[QAction, QAction, QAction]:
    menu, add, toggle = builder.menu(_("&View")), builder.add, builder.toggle
    view, preferences = builder.session.view, builder.session.preferences

    def zoom(factor: float) -> None:
        view.show_range(view.viewport.view.zoomed(factor))

    def project(on: bool) -> None:
        preferences.set_projector(builder.window.screen().size() if on else None)

    for k, panel in enumerate(PANELS, 1):
        add(menu, _(panel.title), partial(view.show_tab, panel.title.lower()), f"Ctrl+{k}")
    add(menu, _("Lagrange lab"), partial(view.show_tab, LAB), "Ctrl+L")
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
    layers = menu.addMenu(_("Layers"))
    for name, title in LAYERS.items():
        _layer_switch(builder, layers, name, _(title))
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


def _layer_switch(builder: Builder, menu: QMenu, name: str, title: str) -> None:
    view = builder.session.view
    builder.toggle(
        menu,
        title,
        lambda: name not in view.hidden_layers,
        lambda _shown: view.hide_layers(view.hidden_layers ^ {name}),
    )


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

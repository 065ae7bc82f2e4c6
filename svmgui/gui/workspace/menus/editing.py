"""The Edit and Model menus."""

from functools import partial

import numpy as np
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from svmgui.core.formula_kernels import ALL_KERNELS
from svmgui.dataset import MAX_CLASSES
from svmgui.gui.canvas import gestures
from svmgui.gui.dialogs.classes import ClassesDialog
from svmgui.gui.dialogs.features import FeaturesDialog
from svmgui.gui.panels.multipliers.table import Table
from svmgui.gui.state import edits
from svmgui.gui.state.comparing import is_comparing
from svmgui.gui.state.session import Session
from svmgui.gui.state.tools import Tool
from svmgui.gui.storage.exports import Exports
from svmgui.gui.storage.files import Files
from svmgui.gui.widgets.number_inputs import LARGEST, SMALLEST
from svmgui.gui.workspace.menus.builder import Builder
from svmgui.i18n import _
from svmgui.models.model import SVMS
from svmgui.teaching.projection import has_classes


def edit_menu(
    builder: Builder, files: Files, exports: Exports, canvas: QWidget, table: Table
) -> tuple[QAction, QAction, QAction, QAction]:
    menu, add, session = builder.menu(_("&Edit")), builder.add, builder.session
    history, view = session.document.history, session.view
    undo = builder.adopt(menu, history.createUndoAction(builder, _("Undo")), ("Ctrl+Z",), _("Undo"))
    redo = history.createRedoAction(builder, _("Redo"))
    builder.adopt(menu, redo, ("Ctrl+Shift+Z", "Ctrl+Y"), _("Redo"))
    menu.addSeparator()
    add(menu, _("Copy Table"), table.copy, "Ctrl+C")
    add(menu, _("Copy Figure"), partial(exports.export_figure, ""), "Ctrl+Shift+C")
    add(menu, _("Paste Points"), files.paste, "Ctrl+V")
    menu.addSeparator()
    add(menu, _("Add Point"), partial(_add_point, session, canvas), "A")
    _draw_menu(builder, menu.addMenu(_("Draw")))
    _placing_menu(builder, menu.addMenu(_("Class to place")))
    _select_menu(builder, menu.addMenu(_("Select")), canvas)
    add(
        menu,
        _("Relabel"),
        partial(edits.relabel_selection, session),
        "L",
        enabled=lambda: view.selection and has_classes(session.scene),
    )
    delete = partial(edits.delete_selection, session)
    add(menu, _("Delete"), delete, "Del", "Backspace", enabled=lambda: view.selection)
    _weights_menu(builder, menu.addMenu(_("Weights")))
    menu.addSeparator()
    classes = add(
        menu,
        _("Classes…"),
        partial(_edit_classes, builder),
        short=_("Classes…"),
        enabled=lambda: has_classes(session.scene),
    )
    clear = add(menu, _("Clear"), partial(edits.clear, session), enabled=lambda: session.scene)
    return undo, redo, classes, clear


def model_menu(builder: Builder) -> QAction:
    menu, add, session = builder.menu(_("&Model")), builder.add, builder.session
    for name, svm in SVMS.items():
        builder.choice(
            menu,
            _(svm.title),
            name,
            lambda: session.scene.model.svm.name,
            partial(edits.set_svm, session),
        )
    builder.toggle(
        menu,
        _("Compare Two Models"),
        lambda: is_comparing(session.scene),
        partial(edits.compare, session),
        "D",
    )
    menu.addSeparator()
    builder.toggle(
        menu,
        _("Hard Margin"),
        lambda: session.scene.model.svm.hard,
        lambda hard: edits.tune(session, hard=hard),
        "M",
        enabled=lambda: "hard" in vars(session.scene.model.svm),
    )
    menu.addSeparator()
    choose = partial(edits.set_kernel, session)
    for name, kind in ALL_KERNELS.items():
        builder.choice(menu, _(kind.title), name, lambda: session.scene.model.kernel.name, choose)
    menu.addSeparator()
    for title, name, factor, key in (
        (_("Double C"), "C", 2.0, "Shift+C"),
        (_("Halve C"), "C", 0.5, "C"),
        (_("Double γ"), "gamma", 2.0, "Shift+G"),
        (_("Halve γ"), "gamma", 0.5, "G"),
    ):
        in_use = partial(lambda name: name in session.scene.model.parameters, name)
        add(menu, title, partial(_scale_parameter, session, name, factor), key, enabled=in_use)
    menu.addSeparator()
    standardise = partial(edits.standardise, session)
    builder.toggle(menu, _("Standardise"), lambda: session.scene.model.scaling, standardise)
    return add(menu, _("Features…"), partial(_edit_features, builder))


def _draw_menu(builder: Builder, menu: QMenu) -> None:
    view = builder.session.view

    def take(tool: Tool, on: bool) -> None:
        view.tools.set_tool(tool if on else Tool.POINTER)

    def resize(factor: float) -> None:
        view.tools.set_brush_radius(factor * view.tools.brush_radius)

    for title, tool, key in ((_("Brush"), Tool.BRUSH, "B"), (_("Eraser"), Tool.ERASER, "E")):
        in_hand = partial(lambda tool: view.tools.in_hand is tool, tool)
        builder.toggle(menu, title, in_hand, partial(take, tool), key)
    for title, factor, key in ((_("Larger Brush"), 1.25, "."), (_("Smaller Brush"), 0.8, ",")):
        builder.add(
            menu,
            title,
            partial(resize, factor),
            key,
            enabled=lambda: view.tools.in_hand is not Tool.POINTER,
        )


def _placing_menu(builder: Builder, menu: QMenu) -> None:
    session = builder.session
    for label in range(MAX_CLASSES):
        builder.choice(
            menu,
            _("Class {number}").format(number=label + 1),
            label,
            lambda: session.view.tools.placing,
            session.view.tools.set_placing,
            str((label + 1) % 10),
            enabled=partial(
                lambda k: has_classes(session.scene) and k < len(session.scene.dataset.classes),
                label,
            ),
        )


def _select_menu(builder: Builder, menu: QMenu, canvas: QWidget) -> None:
    session, view, add = builder.session, builder.session.view, builder.add
    add(menu, _("Select All"), lambda: view.select(session.scene.dataset.ids.tolist()), "Ctrl+A")
    add(menu, _("Next Point"), partial(_select_neighbour, session, canvas, 1), "]")
    add(menu, _("Previous Point"), partial(_select_neighbour, session, canvas, -1), "[")
    builder.toggle(menu, _("Dragging Selects"), lambda: view.tools.boxing, view.tools.set_boxing)


def _weights_menu(builder: Builder, menu: QMenu) -> None:
    session, view = builder.session, builder.session.view
    for title, factor, key in ((_("Double Weight"), 2.0, "Shift+W"), (_("Halve Weight"), 0.5, "W")):
        scale = partial(_scale_weights, session, factor)
        builder.add(menu, title, scale, key, enabled=lambda: view.selection)
    builder.add(
        menu,
        _("Reset All Weights"),
        lambda: edits.reweight(session, np.arange(len(session.scene)), 1.0),
        enabled=lambda: session.scene.dataset.is_weighted,
    )
    builder.toggle(
        menu,
        _("Type Weights in the Table"),
        lambda: view.tools.weights_wanted,
        view.tools.set_weights_wanted,
    )


def _add_point(session: Session, canvas: QWidget) -> None:
    """In the middle of the view, selected, for the arrow keys to move."""
    gestures.place(session, session.view.viewport.size / 2, session.view.tools.placing)
    canvas.setFocus()


def _select_neighbour(session: Session, canvas: QWidget, step: int) -> None:
    if ids := session.scene.dataset.ids.tolist():
        rows = session.view.selected_rows
        session.view.select([ids[(int(rows[0]) + step) % len(ids) if rows.size else min(step, 0)]])
        canvas.setFocus()


def _edit_classes(builder: Builder) -> None:
    session, count = builder.session, len(builder.session.scene.dataset.classes)
    if (scene := ClassesDialog(builder.window, session.theme, session.scene).ask()) is not None:
        session.document.edit(scene, _("Change Classes"))
        if len(scene.dataset.classes) > count:
            session.view.tools.set_placing(len(scene.dataset.classes) - 1)


def _edit_features(builder: Builder) -> None:
    session = builder.session
    if (scene := FeaturesDialog(builder.window, session.theme, session.scene).ask()) is not None:
        session.document.edit(scene, _("Change Features"))


def _scale_weights(session: Session, factor: float) -> None:
    rows = session.view.selected_rows
    edits.reweight(session, rows, factor * session.scene.dataset.weight[rows])


def _scale_parameter(session: Session, name: str, factor: float) -> None:
    value = factor * session.scene.model.values[name]
    edits.tune(session, **{name: min(max(value, SMALLEST), LARGEST)})

"""The Edit and Model menus."""

from functools import partial

import numpy as np
from PySide6.QtGui import QAction

from svmgui.gui import edits
from svmgui.gui.canvas import gestures
from svmgui.gui.dialogs.classes import ClassesDialog
from svmgui.gui.document import Document
from svmgui.gui.menus.builder import Builder
from svmgui.gui.storage.exports import Exports
from svmgui.gui.storage.files import Files
from svmgui.i18n import _
from svmgui.scene import MAX_CLASSES
from svmgui.teaching.explanations import KERNEL_TITLES


def edit_menu(
    builder: Builder, files: Files, exports: Exports
) -> tuple[QAction, QAction, QAction, QAction]:
    menu, add, document = builder.menu(_("&Edit")), builder.add, builder.document
    undo = builder.adopt(
        menu, document.history.createUndoAction(builder, _("Undo")), ("Ctrl+Z",), _("Undo")
    )
    redo = builder.adopt(
        menu,
        document.history.createRedoAction(builder, _("Redo")),
        ("Ctrl+Shift+Z", "Ctrl+Y"),
        _("Redo"),
    )
    menu.addSeparator()
    add(menu, _("Copy Table"), document.copy_requested.emit, "Ctrl+C")
    add(menu, _("Copy Figure"), partial(exports.export_figure, ""), "Ctrl+Shift+C")
    add(menu, _("Paste Points"), files.paste, "Ctrl+V")
    menu.addSeparator()
    add(menu, _("Add Point"), partial(_add_point, document), "A")
    placing = menu.addMenu(_("Class to place"))
    for label in range(MAX_CLASSES):
        add(
            *(placing, _("Class {number}").format(number=label + 1)),
            *(partial(document.set_placing, label), str((label + 1) % 10)),
            enabled=partial(lambda label: label < len(document.scene.classes), label),
            checked=partial(lambda label: label == document.placing, label),
        )
    select = menu.addMenu(_("Select"))
    add(select, _("Select All"), lambda: document.select(document.scene.ids.tolist()), "Ctrl+A")
    add(select, _("Next Point"), partial(_select_neighbour, document, 1), "]")
    add(select, _("Previous Point"), partial(_select_neighbour, document, -1), "[")
    add(
        *(select, _("Dragging Selects"), lambda: document.set_boxing(not document.boxing)),
        checked=lambda: document.boxing,
    )
    for title, edit, keys in (
        (_("Relabel"), edits.relabel_selection, ["L"]),
        (_("Delete"), edits.delete_selection, ["Del", "Backspace"]),
    ):
        add(menu, title, partial(edit, document), *keys, enabled=lambda: document.selection)
    menu.addSeparator()
    classes = add(menu, _("Classes…"), partial(_edit_classes, builder), short=_("Classes…"))
    add(
        menu, _("Standardise"), partial(edits.standardise, document), enabled=lambda: document.scene
    )
    clear = add(menu, _("Clear"), partial(edits.clear, document), enabled=lambda: document.scene)
    return undo, redo, classes, clear


def model_menu(builder: Builder) -> None:
    menu, add, document = builder.menu(_("&Model")), builder.add, builder.document
    add(
        *(
            menu,
            _("Hard Margin"),
            lambda: edits.set_margin(document, hard=not document.scene.model.hard),
            "M",
        ),
        checked=lambda: document.scene.model.hard,
    )
    menu.addSeparator()
    for name, title in KERNEL_TITLES.items():
        add(
            *(menu, _(title), partial(edits.set_kernel, document, name)),
            checked=partial(lambda name: document.scene.model.kernel_name == name, name),
        )
    menu.addSeparator()
    for factor, (title, key), (gamma_title, gamma_key) in (
        (2.0, (_("Double C"), "Shift+C"), (_("Double γ"), "Shift+G")),
        (0.5, (_("Halve C"), "C"), (_("Halve γ"), "G")),
    ):
        add(menu, title, partial(_scale_cap, document, factor), key)
        add(
            *(menu, gamma_title, partial(_scale_gamma, document, factor), gamma_key),
            enabled=lambda: hasattr(document.scene.model.kernel, "gamma"),
        )


def _add_point(document: Document) -> None:
    """In the middle of the view, selected, for the arrow keys to move."""
    viewport = document.viewport
    gestures.place(document, np.array([viewport.width, viewport.height]) / 2, document.placing)
    document.canvas_wanted.emit()


def _select_neighbour(document: Document, step: int) -> None:
    if ids := document.scene.ids.tolist():
        rows = document.selected_rows
        document.select([ids[(int(rows[0]) + step) % len(ids) if rows.size else min(step, 0)]])
        document.canvas_wanted.emit()


def _edit_classes(builder: Builder) -> None:
    document, count = builder.document, len(builder.document.scene.classes)
    if (scene := ClassesDialog(builder.window, document.theme, document.scene).ask()) is not None:
        document.edit(scene, _("Change Classes"))
        if len(scene.classes) > count:
            document.set_placing(len(scene.classes) - 1)


def _scale_cap(document: Document, factor: float) -> None:
    edits.set_margin(
        document, hard=False, C=min(max(factor * document.scene.model.C, 1e-100), 1e100)
    )


def _scale_gamma(document: Document, factor: float) -> None:
    edits.tune(document, gamma=factor * vars(document.scene.model.kernel)["gamma"])

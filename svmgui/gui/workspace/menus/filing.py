"""The File and Examples menus."""

from functools import partial

from svmgui.dataset import Split
from svmgui.formats.examples import examples, further_examples
from svmgui.formats.writing import EXPORTS, FIGURES
from svmgui.gui.storage.additions import TITLES
from svmgui.gui.storage.exports import Exports
from svmgui.gui.storage.files import Files
from svmgui.gui.widgets.basic import caption
from svmgui.gui.workspace.menus.builder import Builder
from svmgui.i18n import _
from svmgui.teaching.generators import ALL_SHAPES


def file_menu(builder: Builder, files: Files, exports: Exports) -> None:
    menu, add = builder.menu(_("&File")), builder.add
    add(menu, _("New"), files.new, "Ctrl+N")
    add(menu, _("New on a Line"), partial(files.new, 1))
    add(menu, _("Open…"), files.choose_and_open, "Ctrl+O")
    add(menu, _("Import…"), files.choose_and_import)
    recent = menu.addMenu(_("Open Recent"))

    def list_recent() -> None:
        recent.clear()
        for path in builder.session.preferences.recent_files:
            recent.addAction(caption(path.name), partial(files.open, path))
        recent.setEnabled(not recent.isEmpty())

    menu.aboutToShow.connect(list_recent)
    for split, title in TITLES.items():
        add(menu, _(title) + "…", partial(files.load_points, split))
    menu.addSeparator()
    add(menu, _("Save"), files.save, "Ctrl+S")
    add(menu, _("Save As…"), files.save_as, "Ctrl+Shift+S")
    export = menu.addMenu(_("Export"))
    for suffix, title in FIGURES.items():
        add(export, _(title) + "…", partial(exports.export_figure, suffix))
    add(export, _("Animation") + "…", exports.export_animation)
    export.addSeparator()
    for suffix, kind in EXPORTS.items():
        add(export, _(kind.title) + "…", partial(exports.export_text, suffix))
    add(
        export,
        _("Predictions as CSV") + "…",
        exports.export_predictions,
        enabled=lambda: builder.session.scene.dataset.rows_for(Split.UNLABELLED).any(),
    )
    export.addSeparator()
    add(export, _("Copy as scikit-learn"), exports.copy_as_sklearn)
    menu.addSeparator()
    add(menu, _("Quit"), builder.window.close, "Ctrl+Q")


def examples_menu(builder: Builder, files: Files) -> None:
    menu = builder.menu(_("E&xamples"))
    for group in (examples(), further_examples()):
        for example in group:
            builder.add(menu, _(example.title), partial(files.show, example, _(example.title)))
        menu.addSeparator()
    shapes = menu.addMenu(_("Generate"))
    for name, shape in ALL_SHAPES.items():
        builder.add(shapes, _(shape.title) + "…", partial(files.generate, name))

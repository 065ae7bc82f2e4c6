from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel


def test_classes_are_named_by_the_user_and_stay_text(user):
    def fill_in(dialog):
        dialog.names[0].setText("<b>a&b")
        user.push("Add a class", dialog)
        dialog.names[2].setText("-1")
        user.push("OK", dialog)
        assert "same name" in dialog.message.text()
        dialog.names[2].setText("=1+1")
        user.push("OK", dialog)

    user.will_answer(fill_in)
    user.push("Classes…")
    assert (user.scene.dataset.classes, user.view.tools.placing) == (("<b>a&b", "-1", "=1+1"), 2)
    chip = user.window.workspace.toolbar.classes.buttons[0]
    assert (chip.text(), "&lt;b&gt;" in chip.toolTip()) == ("<b>a&&b", True)
    assert {w.textFormat() for w in user.window.centralWidget().findChildren(QLabel)} == {
        Qt.TextFormat.PlainText
    }


def test_a_generator(user):
    def fill_in(dialog):
        user.type_into(dialog.fields["size"], "50")
        user.push("Open", dialog)

    user.will_answer(fill_in)
    user.menu("Moons…")
    assert (len(user.scene), user.scene.model.kernel.name) == (50, "rbf")


def test_a_generator_keeps_to_its_limits(user):
    def fill_in(dialog):
        user.type_into(dialog.fields["size"], "2")
        dialog.size_slider.setValue(dialog.size_slider.minimum())
        user.push("Open", dialog)

    user.will_answer(fill_in)
    user.menu("Moons…")
    assert len(user.scene) == 2


def test_undoing_a_new_class_stops_placing_it_and_drops_its_points_from_the_selection(user):
    dataset = user.scene.dataset.with_classes(["a", "b", "c"]).added([0, 0], 2)
    user.document.edit(user.scene.with_dataset(dataset), "Add")
    user.view.tools.set_placing(2)
    gone = int(user.scene.dataset.ids[-1])
    user.key("Ctrl+Z")
    user.view.select([1, gone])
    assert (user.view.tools.placing, user.view.selection) == (1, {1})

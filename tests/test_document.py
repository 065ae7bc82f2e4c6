"""The order of the undo history survives a view that edits while it is being brought up to date."""

from svmgui.gui.state.document import Document
from tests.scenes import blobs


def test_a_field_that_is_hidden_while_half_typed_does_not_disturb_the_history(qapp):
    document, first = Document(None), blobs("ab", 10)
    rbf, laplacian = (first.with_model(first.model.with_kernel(k)) for k in ("rbf", "laplacian"))
    document.edit(rbf, "")

    def enter_the_typed_gamma():
        document.edit(document.scene.with_model(document.scene.model.tuned(gamma=7)), "")

    document.scene_changed.connect(enter_the_typed_gamma)
    document.edit(laplacian, "")
    assert document.scene.same_as(laplacian)
    document.undo_stack.undo()
    assert document.scene.same_as(rbf)
    document.undo_stack.redo()
    assert document.scene.same_as(laplacian)
    assert document.undo_stack.count() == 2

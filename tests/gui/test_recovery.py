import subprocess
import sys

from PySide6.QtCore import QTimer

from svmgui.formats.scene_file import read_scene
from svmgui.gui.app import offer_recovery
from svmgui.gui.desktop.preferences import Preferences
from svmgui.gui.desktop.theme import DARK
from svmgui.gui.state import edits
from svmgui.gui.storage import recovery
from svmgui.gui.storage.recovery import orphans


def test_preferences_are_remembered(user, tmp_path):
    user.menu("Dark Theme")
    user.key("S")
    user.window.close()
    again = Preferences(tmp_path / "settings")
    assert (again.theme, again.snap, again.layout("window").isEmpty()) == (DARK, True, False)


VICTIM = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from svmgui.gui.state import edits
from svmgui.gui.desktop.preferences import Preferences
from svmgui.gui.window import Window

app = QApplication([])
window = Window(Preferences(Path(sys.argv[1])))
edits.add_point(window.session, [float(sys.argv[2]), 0], 0)
app.exec()
"""


def test_two_killed_windows_are_recovered_and_a_living_one_is_left_alone(user, tmp_path):
    folder = user.session.preferences.recovery_folder
    victims = [subprocess.Popen([sys.executable, "-c", VICTIM, folder.parent, x]) for x in "78"]
    try:
        user.wait(lambda: len(list(folder.glob("*.svm.json"))) == 2)
        assert list(orphans(folder)) == []
    finally:
        for victim in victims:
            victim.kill()
            victim.wait()
    windows = [user.window]
    user.will_answer("Recover", "Recover")
    offer_recovery(windows, spare_first=True)
    assert sorted(window.session.scene.dataset.X[-1, 0] for window in windows) == [7, 8]
    assert all(window.isWindowModified() for window in windows)
    assert not user.document.undo_stack.canUndo()
    assert list(orphans(folder)) == []
    for window in windows:
        window.stop()
    windows[1].deleteLater()
    assert list(folder.iterdir()) == []


def test_a_pause_saves_a_copy_however_far_off_the_deadline_is(user, monkeypatch):
    monkeypatch.setattr(recovery, "_PAUSE_MS", 10**8)  # only the deadline reads this again
    user.window.autosave.save_now()
    edits.add_point(user.session, [7.0, 0], 0)
    user.wait(user.window.autosave.path.exists)
    assert read_scene(user.window.autosave.path.read_text("utf-8")).scene.same_as(user.scene)


def test_editing_without_a_pause_does_not_put_off_the_copy(user):
    editing = QTimer(interval=100)
    editing.timeout.connect(lambda: edits.add_point(user.session, [len(user.scene), 0], 0))
    editing.start()
    user.wait(user.window.autosave.path.exists)
    editing.stop()
    saved = read_scene(user.window.autosave.path.read_text("utf-8")).scene
    assert (user.scene.dataset.X[: len(saved)] == saved.dataset.X).all()

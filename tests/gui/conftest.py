import pytest

from svmgui.gui.desktop.appearance import Appearance
from svmgui.gui.desktop.preferences import Preferences
from svmgui.gui.window import Window
from tests.gui.user import User


@pytest.fixture
def preferences(qapp, tmp_path):
    preferences = Preferences(tmp_path / "settings", "en")
    Appearance(qapp, preferences)
    yield preferences
    preferences.set_language("en")
    preferences.set_projector(None)


@pytest.fixture
def user(qtbot, preferences):
    """Somebody at the real window, which has opened on the two clouds."""
    user = User(qtbot, Window(preferences))
    yield user
    user.leave()

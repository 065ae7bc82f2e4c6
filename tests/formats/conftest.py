import pytest

from svmgui.formats.reading import Choices, read_file
from svmgui.formats.reading.selection import select


@pytest.fixture
def read(tmp_path):
    def read(content, **choices):
        path = tmp_path / "data"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        choices = Choices(**choices)
        return select(read_file(path, choices).table(choices), choices)

    return read

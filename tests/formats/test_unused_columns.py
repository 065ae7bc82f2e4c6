"""Further rows bring their own values for the columns that are switched off, or have gaps."""

import numpy as np
import pytest

from svmgui.dataset import Split
from svmgui.formats.reading import Choices, read_file
from svmgui.formats.reading.selection import select
from svmgui.gui.storage.additions import added

HEADER = "a,b,c,colour,label\n"
ROWS = "1.5,2.5,10.5,red,p\n2.5,1.5,20.5,blue,q\n3.5,0.5,30.5,red,p\n0.5,3.5,40.5,blue,q\n"


def joined(folder, training, further, split):
    (first := folder / "first.csv").write_text(training)
    (second := folder / "second.csv").write_text(further)
    choices = Choices(features=["1", "2", "3", "4"])
    found = select(read_file(first).table(choices), choices)
    return added(found.dataset.switched([0, 1]), read_file(second), Choices(), found.layout, split)[
        0
    ]


@pytest.mark.parametrize("split", [Split.TEST, Split.UNLABELLED])
@pytest.mark.parametrize("header", [HEADER, ""])
def test_a_file_that_has_the_columns_gives_their_values(tmp_path, header, split):
    further = header + "1.5,1.5,7.5,blue,p\n2.5,2.5,8.5,red,q\n"
    dataset = joined(tmp_path, header + ROWS, further, split).switched(range(5))
    assert dataset.X[4:, 2].tolist() == [7.5, 8.5]
    assert np.array_equal(dataset.X[4:, 3:], dataset.X[[1, 0], 3:])


@pytest.mark.parametrize("split", [Split.TEST, Split.UNLABELLED])
def test_no_value_is_made_up(tmp_path, split):
    further = "a,b,c,label\n1.5,1.5,7.5,p\n2.5,2.5,unknown,q\n"
    dataset = joined(tmp_path, HEADER + ROWS, further, split)
    assert [len(dataset.switched(range(count))) for count in (2, 3, 5)] == [6, 5, 4]

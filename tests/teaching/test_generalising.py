import numpy as np
import pytest

from svmgui.dataset import Generator, Split
from svmgui.teaching.generators import SHAPES, generate, with_fresh_test_points
from tests.scenes import train


@pytest.mark.parametrize("shape", SHAPES)
def test_each_generator_is_seeded_and_its_model_suits_it(shape):
    recipe = Generator(shape, SHAPES[shape].noise)
    made = generate(recipe, 120, seed=1)
    assert made.same_as(generate(recipe, 120, seed=1))
    tested = made.with_dataset(with_fresh_test_points(made.dataset, 200, seed=1))
    assert not np.isin(tested.dataset.X[tested.dataset.is_test, 0], made.dataset.X[:, 0]).all()
    assert train(tested).errors(Split.TEST) < 40

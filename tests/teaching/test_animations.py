"""The stills of each kind of animation, and the GIF that holds them."""

import io
from contextlib import closing

import numpy as np
import pytest
from PIL import Image, ImageSequence

from svmgui.core.progress import ignore_progress
from svmgui.formats.examples import further_examples
from svmgui.formats.writing.gif import Gif
from svmgui.teaching.animations import Drag, SolverRun, Sweep, sweepable
from svmgui.teaching.context import Context
from tests.scenes import blobs, li_hang, train


def stills(animation, scene, count):
    return list(animation.stills(scene, count, ignore_progress))


def test_a_drag_follows_its_path_at_an_even_pace():
    path = np.array([[[1, 1]], [[1, 1.1]], [[1, 3]], [[1, 2]]])
    places = [s.scene.dataset.X[2] for s in stills(Drag(np.array([3]), path), li_hang(), 4)]
    assert np.allclose(places, [[1, 1], [1, 2], [1, 3], [1, 2]])


@pytest.mark.parametrize(
    ("sweep", "captions"),
    [
        (Sweep("C", 100, 0.01), ["C = 100", "C = 10", "C = 1", "C = 0.1", "C = 0.01"]),
        (Sweep("gamma", 1, 1.0004), [f"γ = 1{end}" for end in ("", *(f".000{k}" for k in "1234"))]),
        (Sweep("degree", 1, 3), ["Degree = 1", "Degree = 2", "Degree = 3"]),
    ],
)
def test_a_sweep_solves_for_the_very_value_that_it_writes(sweep, captions):
    found = stills(sweep, blobs("ab", kernel="poly", hard=True), 5)
    assert [still.caption for still in found] == captions
    values = [still.scene.model.values[sweep.name] for still in found]
    assert values == [float(caption.split()[-1]) for caption in captions]
    assert found[0].scene.model.svm.hard == (sweep.name != "C")


def test_every_parameter_has_a_usual_sweep():
    for scene in (example.scene for example in further_examples()):
        for name in sweepable(scene.model):
            first, *_middle, last = stills(Sweep.usual(scene, name), scene, 9)
            assert first.scene.model.values[name] < last.scene.model.values[name]
    # No α of Li Hang's example is above 1/4, so nothing happens far beyond that C.
    assert Sweep.usual(li_hang(), "C", train(li_hang())).end == 0.5


@pytest.mark.parametrize("algorithm", ["SMO", "cvxopt"])
def test_a_long_run_is_thinned_but_starts_at_its_start_and_ends_at_the_optimum(algorithm):
    scene = blobs("ab", spread=2.5, C=10)
    fit = train(scene)
    *steps, last = stills(SolverRun(Context(fit, fit.pairs[0]), algorithm), scene, 5)
    numbers = [int(still.caption.split()[2]) for still in steps]
    assert numbers == sorted(set(numbers))
    assert (len(steps), numbers[0]) == (4, 0)
    assert all(still.iterate for still in steps)
    assert last.iterate is None


def test_a_colour_is_the_same_in_every_frame_of_a_gif():
    frames = np.random.default_rng(0).integers(0, 2**24, (3, 30, 40), dtype=np.uint32)
    frames[:, :10], frames[:, 10] = 0xFFFFFF, frames[0, 10]
    frames[1, 11], frames[2, 12] = frames[0, 10], 0x1C6DD0
    with closing(Gif()) as gif:
        for frame in frames:
            gif.add(frame)
        image = Image.open(io.BytesIO(gif.encoded([1, 0.07, 1])))
    seen = np.array([frame.convert("RGB") for frame in ImageSequence.Iterator(image)])
    assert (image.info["loop"], image.info["duration"]) == (0, 1000)
    assert (seen[:, :10] == 255).all()
    assert (seen[:, 10] == seen[1, 11]).all()
    assert (seen[2, 12] == (0x1C, 0x6D, 0xD0)).all()

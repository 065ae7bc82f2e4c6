"""The search for C and γ, against scikit-learn's GridSearchCV on the same grid and folds."""

import time
from pathlib import Path

import numpy as np
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from benchmarks.common import overlapping, print_row
from benchmarks.scratch import dataset_of
from svmgui import RBF
from svmgui.core.progress import ignore_progress
from svmgui.formats.reading import Choices, read_file
from svmgui.formats.reading.selection import select
from svmgui.models.model import Model
from svmgui.models.scaling import Scaling
from svmgui.models.validation import Search

COARSE_CELLS = 9


def compare(name, dataset):
    search = Search.of(dataset, Model(RBF(), scaling=Scaling.of(dataset)))
    began, times, scores = time.process_time(), [], np.empty(search.shape)
    for cell, trial in search.trials(ignore_progress):
        scores[cell] = trial.score("accuracy").validation
        times.append(time.process_time() - began)

    grid = {"svc__C": search.caps, "svc__gamma": search.gammas}
    pipeline = make_pipeline(StandardScaler(), SVC())
    peer = GridSearchCV(pipeline, grid, cv=PredefinedSplit(search.folds), refit=False)
    began = time.process_time()
    peer.fit(search.dataset.X, search.dataset.target)
    seconds = time.process_time() - began
    theirs = peer.cv_results_["mean_test_score"].reshape(search.shape[::-1]).T
    print_row(
        name,
        "{:,} × {}".format(*search.dataset.X.shape),
        f"{times[COARSE_CELLS - 1]:.2f}",
        f"{times[-1]:.1f}",
        f"{seconds:.1f}",
        f"{seconds / times[-1]:.1f}×",
        f"{np.abs(scores - theirs).max():.4f}",
    )


def datasets(options):
    for item in options.tables:
        path, *features = item.split(":")
        choices = Choices(features=features[0].split(",") if features else None)
        yield Path(path).name, select(read_file(Path(path)).table(choices), choices).dataset
    if not options.tables:
        yield "breast cancer", dataset_of(*load_breast_cancer(return_X_y=True))
        yield "wine", dataset_of(*load_wine(return_X_y=True))
        for size in options.sizes or (500, 1500):
            yield options.shape, dataset_of(*overlapping(size, options.seed, options.shape))


def run(options):
    print("Seconds of processor time for 121 RBF models on five standardised folds.\n")
    titles = ("Coarse map", "Whole map", "GridSearchCV", "Ratio", "Largest difference in accuracy")
    print_row("Data", "Size", *titles, heading=True)
    for name, dataset in datasets(options):
        compare(name, dataset)

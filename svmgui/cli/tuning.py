"""`svmgui tune`: try a grid of C or ν, and γ, and report on the winner."""

import math
from argparse import Namespace
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tqdm import tqdm

from svmgui.cli import inputs, outputs
from svmgui.cli.arguments import UsageError
from svmgui.cli.solving import prepare
from svmgui.core.progress import ignore_progress
from svmgui.formats.writing import json_report, report
from svmgui.i18n import _
from svmgui.models.model import option_for
from svmgui.models.training import train
from svmgui.models.validation import FOLDS, CannotTune, Cell, Score, Search, winner
from svmgui.numerals import shortest


def run(options: Namespace) -> int:
    found = prepare(options)
    scene = found.content.scene
    try:
        search = Search.of(scene.dataset, scene.model)
        search.check(scorer := options.score or next(iter(search.scorers)))
    except CannotTune as error:
        raise UsageError(f"{options.file}: {error}") from None
    trials = search.trials(ignore_progress)
    progress = tqdm(trials, total=math.prod(search.shape), unit="model", leave=False, disable=None)
    scores = {cell: trial.score(scorer) for cell, trial in progress}

    best = winner(scores)
    scene = scene if best is None else scene.with_model(search.model(best))
    fit = train(scene.dataset, scene.model)
    if best is not None:
        outputs.write(options, fit, replace(found.content, scene=scene))
    inputs.warn(found)
    if options.json:
        result = json_report.as_dict(fit, found.omissions) if best is not None else {}
        result |= {
            "scored_by": scorer,
            "sample": search.sampled_from and int(search.dataset.is_training.sum()),
            "best": best and _entry(search, best, scores[best]),
            "grid": [_entry(search, cell, score) for cell, score in sorted(scores.items())],
        }
        print(json_report.dumps(result), flush=True)
    else:
        print(*_lines(search, scores, best, scorer), sep="\n", flush=True)
        if best is not None:
            print("\n" + report.as_text(fit, found.columns, found.omissions, brief=True))
    return 0 if best is not None and fit.status == "optimal" else 1


def _entry(search: Search, cell: Cell, score: Score) -> dict[str, float | None]:
    values = search.model(cell).values
    known = not math.isnan(score.validation)
    return {
        search.parameter: values[search.parameter],
        "gamma": values.get("gamma"),
        "score": score.validation if known else None,
        "training_score": score.training if known else None,
    }


def _lines(
    search: Search, scores: Mapping[Cell, Score], best: Cell | None, scorer: str
) -> Iterator[str]:
    if search.folds is None:
        heading = _("{score} on {count} validation points")
    else:
        heading = _("{score}, the mean over {folds} folds of {count} points")
    yield heading.format(score=_(search.scorers[scorer].title), folds=FOLDS, count=search.held_out)
    if search.sampled_from:
        note = _("The search used a seeded sample of {count} of the {total} training points.")
        yield note.format(count=search.dataset.is_training.sum(), total=search.sampled_from)

    name, form = search.parameter, ".4g" if search.scorers[scorer].is_loss else ".3f"

    def text(cell: Cell) -> str:
        value = scores[cell].validation
        return "-" if math.isnan(value) else f"{value:{form}}{'*' if cell == best else ''}"

    rows, columns = search.shape
    titles = list(map(shortest, search.gammas)) or [""]
    table = [[f"gamma \\ {name}" if search.gammas else name, *map(shortest, search.caps)]]
    table += [[titles[row], *(text((row, k)) for k in range(columns))] for row in range(rows)]
    yield from ["", *report.aligned(table), ""]
    if best is None:
        yield _("No model on the grid has a solution. Try --standardize.")
        return
    entry = _entry(search, best, scores[best])
    options = f"{option_for(name)} {entry[name]:g}"
    options += f" --gamma {entry['gamma']:g}" if search.gammas else ""
    digits = "#.4g" if search.scorers[scorer].is_loss else ".4f"
    score, training = (f"{entry[key]:{digits}}" for key in ("score", "training_score"))
    sentence = _("The best is {options}, which scores {score} ({training} in training).")
    yield sentence.format(options=options, score=score, training=training)

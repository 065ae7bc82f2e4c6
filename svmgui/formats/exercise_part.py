"""The `exercise` of a scene file: the question, the guess, and the learner's answer."""

from svmgui.formats.fields import Json, field, require, vector
from svmgui.scene import Answer, Exercise


def given(part: Json) -> Json:
    """Without the keys that are empty, 0 or false."""
    return {key: value for key, value in part.items() if value}


def exercise_as_json(exercise: Exercise) -> Json:
    answer, guess = exercise.answer, exercise.guess
    return given(
        {
            "id": exercise.id,
            "question": exercise.question,
            "hidden": exercise.hidden,
            "guess": guess and dict(zip(("from", "to"), guess, strict=True)),
            "answer": given({"alpha": dict(answer.alpha), "w": answer.w, "b": answer.b}),
        }
    )


def read_exercise(part: Json) -> Exercise:
    guess = None
    if ends := field(part, "guess", dict, {}):
        guess = (vector(ends, "from", 2), vector(ends, "to", 2))
        require(guess[0] != guess[1], "guess")
    return Exercise(
        field(part, "hidden", bool, False),
        guess,
        field(part, "question", str, ""),
        field(part, "id", str, ""),
        _answer(field(part, "answer", dict, {})),
    )


def _answer(part: Json) -> Answer:
    alpha = field(part, "alpha", dict, {})
    require(all(key.isdecimal() and len(key) < 12 for key in alpha), "alpha")
    return Answer.of(
        {int(key): _as_typed(value, "alpha") for key, value in alpha.items()},
        [_as_typed(value, "w") for value in field(part, "w", list, [])],
        _as_typed(part.get("b", ""), "b"),
    )


def _as_typed(value: object, key: str) -> str:
    """A file that a script has written may have a number in place of the text."""
    return repr(value) if type(value) in (int, float) else field({key: value}, key, str)

"""The text of the exported script: what every model shares, and then each model's own part."""

HEAD = '''\
"""A support vector machine, trained by solving its dual as a quadratic program.

After it has run, predict(rows) gives {prediction} of each row.
"""

{imports}import numpy as np
from cvxopt import matrix, solvers

features = {features}
{classes}{scaling}data = [
{rows}]
{columns}
weights = {weights}
{parameters}


{distances}def kernel(X, Z):
    return {kernel}


def minimise(P, q, caps, A, b, unit=1.0):
    """Minimise 1/2 a'Pa + q'a subject to Ga <= h and Aa = b, where a is alpha."""
    n = len(q)
{bounds}

    # `unit` is the rough size of alpha. Solving for alpha / unit works at any scale.
    program = [matrix(part) for part in (P * unit, q, G, h / unit, A, b / unit)]
    for tolerance in (1e-11, 1e-9, 1e-7):
        options = {{"abstol": tolerance, "reltol": tolerance, "feastol": 100 * tolerance}}
        options["show_progress"] = False
        result = solvers.qp(*program, {solver}options=options)
        if result["status"] == "optimal":
            return unit * np.ravel(result["x"])
    raise SystemExit("cvxopt did not reach the optimum. Standardise the features, or lower C.")


def middle(at_least, at_most):
    """The middle of the interval that these lower and upper bounds leave."""
    ends = [pick(bounds) for pick, bounds in ((max, at_least), (min, at_most)) if len(bounds)]
    return sum(ends) / len(ends)


def model(X, coef, intercept):
    """Print w and b, and return f(x) = sum(coef K(x_i, x)) + b."""
{finish}

def scaled(rows):
    X = np.array(rows, dtype=float).reshape(-1, len(features))
    return {standardising}


'''
DISTANCES = """\
def squared_distances(X, Z):
    return sum(np.subtract.outer(x, z) ** 2 for x, z in zip(X.T, Z.T))


"""
HARD = "    G = -np.eye(n)  # alpha >= 0\n    h = np.zeros(n)"
SOFT = (
    "    G = np.vstack([-np.eye(n), np.eye(n)])  # 0 <= alpha <= caps\n"
    "    h = np.concatenate([np.zeros(n), caps])"
)
CENTRED = {
    "gram": "K = kernel(*[X - X.mean(axis=0)] * 2)  # the same alpha, with less rounding",
    "finish": """\
    w = coef @ (X - X.mean(axis=0))
    intercept -= w @ X.mean(axis=0)
    print("w =", w.tolist())
    print("b =", intercept)
    return lambda Z: Z @ w + intercept
""",
}
LINEAR = {
    "gram": "K = kernel(X, X)",
    "finish": """\
    w = coef @ X
    print("w =", w.tolist())
    print("b =", intercept)
    return lambda Z: Z @ w + intercept
""",
}
CURVED = {
    "gram": "K = kernel(X, X)",
    "finish": """\
    print("b =", intercept)  # w lives in the kernel's feature space
    return lambda Z: kernel(Z, X) @ coef + intercept
""",
}

_VOTE = '''

def predict(rows):
    """Each pair of classes votes: for the later if f >= 0. A tie goes to the earliest class."""
    X = scaled(rows)
    votes = np.zeros((len(X), len(classes)))
    for (negative, positive), f in models.items():
        votes[np.arange(len(X)), np.where(f(X) >= 0, positive, negative)] += 1
    return [classes[k] for k in votes.argmax(axis=1)]


models = {{}}
for pair, unit in zip(combinations(range(len(classes)), 2), {units}):
    negative, positive = (classes[k] for k in pair)
    print(ascii(negative), "against", ascii(positive))
    rows = np.isin(labels, [negative, positive])
    y = np.where(labels[rows] == positive, 1.0, -1.0)
    models[pair] = train(points[rows], y, weights[rows], unit)
'''
_C_SVM = """\
def train(X, y, weights, unit):
    n, caps = len(y), C * weights
    {gram}
    alpha = minimise(np.outer(y, y) * K, -np.ones(n), caps, y.reshape(1, n), np.zeros(1), unit)

    # Each point asks for the intercept y - sum(alpha y K) that puts it on the margin. By the KKT
    # conditions that is a lower or an upper bound, and both for a free support vector.
    asked = y - K @ (alpha * y)
    positive, below_cap = alpha > 1e-6 * alpha.max(), alpha < (1 - 1e-6) * caps
    at_least = asked[np.where(y > 0, below_cap, positive)]
    at_most = asked[np.where(y > 0, positive, below_cap)]
    print("alpha =", np.where(positive, alpha, 0).tolist())
    return model(X, alpha * y, middle(at_least, at_most))
"""
_NU_SVM = """\
def train(X, y, caps, unit):
    n = len(y)
    {gram}
    A, b = np.array([y, np.ones(n)]), np.array([0, nu * caps.sum()])
    alpha = minimise(np.outer(y, y) * K * unit, np.zeros(n), caps, A, b)

    # Each class has a margin of its own, at the level of its free support vectors.
    levels = y * (K @ (alpha * y))
    positive, below_cap = alpha > 1e-6 * alpha.max(), alpha < (1 - 1e-6) * caps
    low, high = (middle(levels[own & positive], levels[own & below_cap]) for own in (y < 0, y > 0))
    rho, intercept = (high + low) / 2, (low - high) / 2

    # Dividing by rho puts the margins at -1 and +1, as in the C-SVM with this C.
    print("C =", 1 / rho)
    print("alpha =", np.where(positive, alpha / rho, 0).tolist())
    return model(X, alpha * y / rho, intercept / rho)
"""
_REGRESSION = '''\
def train(X, t, caps, unit):
    """The variables are alpha, for the tube's upper edge, and then alpha*, for its lower edge."""
    n, size = len(t), np.ptp(t) + epsilon or 1.0
    {gram}
    P = np.block([[K, -K], [-K, K]])
    q = np.concatenate([epsilon - (t - t.mean()), epsilon + (t - t.mean())])
    A = np.repeat([[1.0, -1.0]], n, axis=1)
    both = minimise(P / size, q / size, np.tile(caps, 2), A, np.zeros(1), unit)
    coef = both[:n] - both[n:]

    # Each point asks for the intercept that puts it on an edge of the tube. By the KKT conditions
    # that is a lower bound if its coef could rise, and an upper bound if it could fall.
    asked, up, down = t - K @ coef, coef > 1e-6 * unit, coef < -1e-6 * unit
    at_least = np.where(down, asked + epsilon, asked - epsilon)[coef < (1 - 1e-6) * caps]
    at_most = np.where(up, asked - epsilon, asked + epsilon)[coef > -(1 - 1e-6) * caps]
    print("alpha =", np.where(up, coef, 0).tolist())
    print("alpha* =", np.where(down, -coef, 0).tolist())
    return model(X, coef, middle(at_least, at_most))


def predict(rows):
    return f(scaled(rows)).tolist()


f = train(points, targets, C * weights, {units}[0])
'''
_ONE_CLASS = '''\
def train(X, caps):
    n = len(X)
    {gram}
    A, b = np.ones((1, n)), np.array([nu * caps.sum()])
    alpha = minimise(K / np.abs(K).mean(), np.zeros(n), caps, A, b, {units}[0])

    # Each point asks for the intercept that puts it on the boundary. By the KKT conditions that is
    # a lower or an upper bound, and both for a free support vector.
    asked = -K @ alpha
    positive, below_cap = alpha > 1e-6 * alpha.max(), alpha < (1 - 1e-6) * caps
    print("alpha =", np.where(positive, alpha, 0).tolist())
    return model(X, alpha, middle(asked[below_cap], asked[positive]))


def predict(rows):
    """1 inside the boundary, and -1 for an outlier."""
    return np.where(f(scaled(rows)) >= 0, 1, -1).tolist()


f = train(points, weights)
'''
BODIES = {
    "c-svc": _C_SVM + _VOTE,
    "nu-svc": _NU_SVM + _VOTE,
    "svr": _REGRESSION,
    "one-class": _ONE_CLASS,
}

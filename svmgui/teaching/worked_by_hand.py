"""The solution of `three_points`, written out as it would be on a blackboard."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations

from svmgui.i18n import N_, _
from svmgui.models.exact import w_and_b
from svmgui.teaching.context import Context, NotApplicable
from svmgui.teaching.formulas import Term, for_all, signed_sum, subject_to
from svmgui.teaching.markup import Remark, Tone, in_brackets, in_full, rounded, words
from svmgui.teaching.three_points import Edge, Place, ThreePoints

STAGES = (N_("Substitute"), N_("∇D = 0"), N_("Edges"), N_("Answer"))
_MAX_WEIGHTS = 4  # components of w that are worth writing out


class WorkedByHand:
    def __init__(self, context: Context) -> None:
        if (count := len(context.ids)) != 3:
            message = _(
                "This needs exactly three points, and there are {count}. With three, Σαy = 0 "
                "leaves two unknowns, which can be drawn and solved by hand. Try Li Hang's "
                "example 7.2, under Examples."
            )
            raise NotApplicable(message.format(count=count))
        if context.pair.status != "not_separable":
            context.require_solved()
        self.context, self.solved = context, ThreePoints(context.problem)
        self.names = [f"α_{{{context.ids[row]}}}" for row in self.solved.rows]

    def stages(self) -> list[list[Remark]]:
        """The lines of each of STAGES. While the answer is hidden, there is only the first."""
        if self.context.hidden:
            return [self._substitution()]
        edges = [self._edge(edge) for edge in self.solved.edges]
        return [self._substitution(), self._stationary(), edges, self._answer()]

    def general(self) -> list[str]:
        problem, (u, v, total) = self.context.problem, self.names
        inner = "𝐱_i·𝐱_j" if problem.kernel.linear else "K(𝐱_i, 𝐱_j)"
        cap = "C" if problem.weights is None else "C_i"
        box = "α_i ≥ 0" if problem.hard else f"0 ≤ α_i ≤ {cap}"
        return [
            f"max  D = Σ_i α_i − 1/2 Σ_{{i,j}} α_i α_j y_i y_j {inner}",
            subject_to(f"Σ_i α_i y_i = 0,   {for_all(box)}"),
            f"{total} = {u} + {v},   ∂D/∂{u} = 0,   ∂D/∂{v} = 0",
        ]

    def number(self, value: Fraction) -> str:
        return in_full(value if self.solved.is_exact else rounded(value))

    def place(self, place: Iterable[Fraction]) -> str:
        return in_brackets(map(self.number, place))

    def _substitution(self) -> list[Remark]:
        (u, v, total), ((a, b), (_b, c)) = self.names, self.solved.Q
        terms = [(Fraction(2), u), (Fraction(2), v), (-a / 2, u + "^2"), (-c / 2, v + "^2")]
        return [
            Remark(self._whole_dual(), Tone.DETAIL),
            Remark(f"Σ α_i y_i = 0   ⇒  {total} = {u} + {v}"),
            Remark("D = " + self._sum([*terms, (-b, u + v)])),
        ]

    def _whole_dual(self) -> str:
        K, y = self.solved.K, self.context.problem.y
        names = [f"α_{{{number}}}" for number in self.context.ids]
        squares = [(K[i][i], name + "^2") for i, name in enumerate(names)]
        mixed = [
            (2 * int(y[i] * y[j]) * K[i][j], names[i] + names[j])
            for i, j in combinations(range(3), 2)
        ]
        return f"D = {' + '.join(names)} − 1/2 ({self._sum(squares + mixed)})"

    def _stationary(self) -> list[Remark]:
        solved, (u, v, _total) = self.solved, self.names
        lines = [
            Remark(
                f"∂D/∂{name} = {self._sum([(Fraction(2), ''), (-a, u), (-b, v)])} = 0", Tone.DETAIL
            )
            for name, (a, b) in zip((u, v), solved.Q, strict=True)
        ]
        if (place := solved.stationary) is None:
            return [*lines, Remark(f"∇D = 0  {words(_('has no solution'))}", Tone.WRONG)]
        found = f"∇D = 0   ⇒  ({u}, {v}) = {self.place(place)}"
        if solved.is_singular:
            lines.append(Remark(f"∇D = 0   ⇒  {u} + {v} = {self.number(2 * place[0])}"))
            found = f"{words(_('for example'))}  ({u}, {v}) = {self.place(place)}"
        if (broken := solved.broken_bound(place)) is None:
            return [*lines, Remark(f"{found},   {words(_('feasible'))}", Tone.RIGHT)]
        k, bound = broken
        beyond = "< 0" if (*place, sum(place))[k] < 0 else f"> {in_full(bound)}"
        return [*lines, Remark(f"{found},   {self.names[k]} {beyond}", Tone.WRONG)]

    def _edge(self, edge: Edge) -> Remark:
        held = f"{self.names[edge.held]} = {in_full(edge.bound)}"
        free = int(edge.held == 0)
        best = f"{self.names[free]} = {self.number(edge.best[free])}"
        text = f"{held}:   {words(_('best at'))} {best},   D = {self._dual(edge.best)}"
        return Remark(text, Tone.RIGHT if edge.best == self.solved.optimum else Tone.PLAIN)

    def _answer(self) -> list[Remark]:
        if (best := self.solved.optimum) is None:
            return [Remark(words(_("D grows without limit: no hard margin exists.")), Tone.WRONG)]
        names = in_brackets(f"α_{{{number}}}" for number in self.context.ids)
        lines = [Remark(f"{names} = {self.place(self.solved.multipliers(best))}")]
        if solution := self.context.pair.solution:
            w, b = w_and_b(solution, self.context.pair.exact)
            known = [f"𝐰 = {in_brackets(map(in_full, w))}"] if 0 < len(w) <= _MAX_WEIGHTS else []
            lines.append(Remark(",   ".join([*known, f"b = {in_full(b)}"]), Tone.DETAIL))
        return lines

    def _dual(self, place: Place) -> str:
        return self.number(self.solved.dual(place))

    def _sum(self, terms: Iterable[Term]) -> str:
        return signed_sum(terms, lambda value: self.number(Fraction(value)))

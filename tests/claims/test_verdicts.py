"""What a verdict says, and how the page's code is called."""

import re

import numpy as np
import pytest


@pytest.mark.parametrize("seed", range(10))
def test_the_counterexample_to_commuting_can_be_checked_by_hand(check, seed):
    example = check("A, B @nn", "AB = BA", seed=seed).counterexample
    A, B, left, right = (
        np.array(re.findall(r"-?[\d.]+", binding.value), dtype=float).reshape(2, 2)
        for binding in example.variables + example.sides
    )
    assert set(np.abs([A, B]).flat) == {0, 1}
    assert (left == A @ B).all() and (right == B @ A).all() and (left != right).any()


def test_an_undefined_side_is_explained(check):
    verdict = check("A @nn", "A^{-1} A = I")
    assert "`A^{-1}` is undefined" in verdict.message
    assert "singular" in verdict.counterexample.remark


def test_sides_are_shown_to_enough_digits_to_differ(check):
    (side,) = check("", r"\pi = 3.141592").counterexample.sides
    assert (side.name, side.value) == (r"\pi", "3.141593")


def test_sides_that_say_nothing_new_are_left_out(check):
    example = check("t @R", "t = 0").counterexample
    assert [binding.name for binding in example.variables + example.sides] == ["t"]


def test_what_code_prints_is_dropped(check, capsys):
    verdict = check("t @R", r"\mathtt{f}(t) = t", functions={"f": lambda t: print(t) or t})
    assert (verdict.outcome, capsys.readouterr().out) == ("holds", "")


def test_a_side_spread_over_rows_typesets_alone(check):
    display = r"\begin{aligned} {t}^2 &= t \\ &+ {1} \end{aligned}"
    assert [side.name for side in check("t @R", display).counterexample.sides] == [
        "{t}^2",
        "t + {1}",
    ]


def test_the_mark_says_what_was_tested(check):
    verdict = check(
        "A @nn", r"\mathtt{my\_trace}(A) = \operatorname{tr} A", functions={"my_trace": np.trace}
    )
    assert verdict.message == "Tested on 300 samples, sizes 1 to 5, against my_trace()."
    assert check("", "1 + 1 = 2").samples == 1


def test_a_fault_is_reported_on_its_own_line(check):
    assert check("A, B @nn", "A = A \\\\\n A = A \\\\\n AB = BA").line == 12
    assert check("A, B @nn; A = B", "A = A").line == 1


def test_earlier_displays_give_only_their_definitions(check):
    earlier = [r"\nonsense", r"y := 2x \qquad x = 0", "z := q"]
    assert check("x @n", "y = x + x", earlier).outcome == "holds"
    assert check("x @n", "x = 0", earlier).outcome == "false"
    assert check("x @n", "y := 2x").outcome == "defines"


@pytest.mark.parametrize("display", ["A = B = A", r"A = B \qquad B = A", "C := A"])
def test_refuting_needs_exactly_one_relation(check, display):
    assert check("A, B @nn", display, refuting=True).outcome == "invalid"


def test_an_overrun_index_refutes_nothing(check):
    assert check("A @mn", r"\sum_{i=1}^n A_{i1} = 7", refuting=True).outcome == "invalid"


def test_arguments_arrive_as_numpy_users_expect(check):
    seen = set()

    def spy(*args):
        seen.add(tuple(arg.ndim if isinstance(arg, np.ndarray) else type(arg) for arg in args))
        return True

    display = r"\mathtt{spy}(A, x, x^\top, A_{1,:}, (1, 2), n - 1, t, 2.0) = 1"
    assert check("A @mn; x @n; t @R", display, functions={"spy": spy}).outcome == "holds"
    assert seen == {(2, 1, 2, 1, 1, int, float, float)}


def test_code_cannot_change_the_sample(check):
    def wipe(A):
        A[:] = 0
        return A

    assert check("A @mn", r"\mathtt{wipe}(A) = A", functions={"wipe": wipe}).outcome == "false"


def test_code_sees_only_samples_that_meet_the_hypotheses(check):
    verdict = check(
        r"A @nn; \det A \ne 0", r"\mathtt{inv}(A) A = I", functions={"inv": np.linalg.inv}
    )
    assert verdict.outcome == "holds"


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (np.linalg.inv, "raised LinAlgError"),
        (lambda A: None, "must return numbers"),
        (lambda A: (A, A), "returns 2 results"),
        (lambda A: A[0], "n×1 against n×n"),
    ],
)
def test_faulty_code_refutes_nothing(check, function, cause):
    verdict = check("A @nn", r"\mathtt{f}(A) = A", functions={"f": function}, refuting=True)
    assert verdict.outcome == "invalid"
    assert cause in verdict.message


def test_nan_from_code_is_a_failure_not_a_discard(check):
    functions = {"f": lambda t: t if t < 2 else np.nan}
    assert check("t @R", r"\mathtt{f}(t) = t", functions=functions).outcome == "false"


def test_underflow_in_code_is_not_a_zero(check):
    functions = {"f": lambda t: np.exp(-1000.0 * (t > 2))}
    assert check("t @R", r"\mathtt{f}(t) > 0", functions=functions).outcome == "holds"


def test_a_result_may_have_a_size_that_depends_on_the_data(check):
    def basis(A):
        return np.linalg.svd(A).U[:, : np.linalg.matrix_rank(A)]

    hypotheses, functions = r"A @mn; Q := \mathtt{basis}(A)", {"basis": basis}
    assert check(hypotheses, r"Q Q^\top A = A", functions=functions).outcome == "holds"
    assert check(hypotheses, r"Q Q^\top = I", functions=functions).outcome == "false"


def test_code_works_inside_derivatives_and_takes_functions(check):
    functions = {"square": lambda x: x @ x, "at": lambda f, x: f(x)}
    hypotheses = r"x @n; f : \mathbb{R}^n \to \mathbb{R}"
    display = r"\nabla_x \mathtt{square}(x) = 2x \qquad \mathtt{at}(f, x) = f(x)"
    assert check(hypotheses, display, functions=functions).outcome == "holds"
    assert check(hypotheses, display.replace("2x", "2.01x"), functions=functions).outcome == "false"

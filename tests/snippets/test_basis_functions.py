"""The three families against their scalar formulas, and the design matrix."""

import math

import numpy as np
import pytest

from snippets.basis_functions import (
    design_matrix,
    gaussian_basis,
    polynomial_basis,
    sigmoidal_basis,
)

X, MU, S = [-1.5, 0.0, 0.25, 2.0], [-1.0, 0.5, 3.0], 0.7


@pytest.mark.parametrize("degree", [0, 1, 5])
def test_polynomial_columns_are_increasing_powers(degree):
    expected = [[x**j for j in range(degree + 1)] for x in X]
    np.testing.assert_allclose(polynomial_basis(X, degree), expected)


def test_integer_powers_do_not_wrap_round():
    assert polynomial_basis(np.array([100], dtype=np.int8), 12)[0, -1] == pytest.approx(1e24)


def test_gaussian_entries():
    expected = [[math.exp(-((x - mu) ** 2) / (2 * S**2)) for mu in MU] for x in X]
    np.testing.assert_allclose(gaussian_basis(X, MU, S), expected)


def test_sigmoidal_entries():
    expected = [[1 / (1 + math.exp(-(x - mu) / S)) for mu in MU] for x in X]
    np.testing.assert_allclose(sigmoidal_basis(X, MU, S), expected)


@pytest.mark.filterwarnings("error")
def test_far_tails_neither_overflow_nor_lose_their_digits():
    steps = sigmoidal_basis([-1e6, -50, 1e6], [0], 1)
    np.testing.assert_allclose(steps, [[0], [math.exp(-50)], [1]])
    assert gaussian_basis([-1e6, 1e6], [0], 1).tolist() == [[0], [0]]


def test_unsigned_inputs_can_lie_left_of_a_centre():
    x, mu = np.array([0], dtype=np.uint8), np.array([1], dtype=np.uint8)
    np.testing.assert_allclose(gaussian_basis(x, mu, 1), [[math.exp(-0.5)]])


def test_design_matrix_puts_the_constant_first():
    assert design_matrix([[2, 3], [4, 5]]).tolist() == [[1, 2, 3], [1, 4, 5]]
    assert design_matrix(gaussian_basis(X, [], S)).tolist() == [[1]] * 4


def test_arguments_are_unchanged():
    x, mu = np.array(X), np.array(MU)
    polynomial_basis(x, 2)[:] = 0
    gaussian_basis(x, mu, S)[:] = 0
    sigmoidal_basis(x, mu, S)[:] = 0
    design_matrix(x[:, None])[:] = 0
    assert (x.tolist(), mu.tolist()) == (X, MU)


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (polynomial_basis, ([np.nan], 2), "x contains NaN"),
        (polynomial_basis, ([[1, 2]], 2), "x must be a vector"),
        (polynomial_basis, (np.ma.masked_equal([1, -999], -999), 2), "x has masked"),
        (polynomial_basis, ([1j], 2), "x must be real"),
        (polynomial_basis, (X, -1), "degree must be a whole number"),
        (polynomial_basis, (X, 1.5), "degree must be a whole number"),
        (gaussian_basis, (X, [np.inf], 1), "mu contains NaN or infinity"),
        (gaussian_basis, (X, MU, 0), "s must be positive"),
        (sigmoidal_basis, (X, MU, np.nan), "s contains NaN"),
        (sigmoidal_basis, (X, MU, [1, 2, 3]), "s must be a number"),
        (design_matrix, (X,), "features must be a matrix"),
        (design_matrix, ([[np.nan]],), "features contains NaN"),
    ],
)
def test_bad_input_names_its_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)

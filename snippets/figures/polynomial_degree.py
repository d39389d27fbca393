"""Least-squares polynomials of every degree through ten noisy points."""

import matplotlib.pyplot as plt
import numpy as np

from snippets.basis_functions import polynomial_basis
from snippets.least_squares import least_squares

x = np.linspace(0, 1, 10)
t = np.sin(2 * np.pi * x) + np.random.default_rng(2).normal(0, 0.25, 10)
grid = np.linspace(0, 1, 151)

for degree in range(10):
    weights = least_squares(polynomial_basis(x, degree), t)
    fitted = polynomial_basis(grid, degree) @ weights
    fig, ax = plt.subplots(num=f"Degree {degree}", layout="none")
    ax.set_position((0.11, 0.14, 0.87, 0.84))
    ax.plot(grid, np.sin(2 * np.pi * grid), "--", color="C7", linewidth=1.2)
    ax.plot(grid, fitted, color="C2")
    ax.plot(x, t, "o", color="C0")
    ax.set(xlabel="$x$", ylabel="$t$", ylim=(-2.8, 2.8))
    ax.set(xticks=[0, 0.5, 1], yticks=[-2, 0, 2])
plt.figure("Degree 3")

"""A polynomial of degree 9 through ten points, under a growing penalty."""

import matplotlib.pyplot as plt
import numpy as np

from snippets.basis_functions import polynomial_basis
from snippets.least_squares import ridge

x = np.linspace(0, 1, 10)
t = np.sin(2 * np.pi * x) + np.random.default_rng(2).normal(0, 0.25, 10)
grid = np.linspace(0, 1, 151)

for exponent in range(-16, 3, 2):
    weights = ridge(polynomial_basis(x, 9), t, penalty=10.0**exponent)
    length = f"{np.linalg.norm(weights):,.1f}"
    fig, ax = plt.subplots(num=f"Penalty 1e{exponent}", layout="none")
    ax.set_position((0.11, 0.14, 0.87, 0.84))
    ax.plot(grid, np.sin(2 * np.pi * grid), "--", color="C7", linewidth=1.2)
    ax.plot(grid, polynomial_basis(grid, 9) @ weights, color="C2")
    ax.plot(x, t, "o", color="C0")
    ax.text(1, 2.3, f"length of the weights: {length}", color="C2", ha="right")
    ax.set(xlabel="$x$", ylabel="$t$", ylim=(-2.8, 2.8))
    ax.set(xticks=[0, 0.5, 1], yticks=[-2, 0, 2])
plt.figure("Penalty 1e-4")

"""The error on the fitted points and on fresh ones, against the degree."""

import matplotlib.pyplot as plt
import numpy as np

from snippets.basis_functions import polynomial_basis
from snippets.least_squares import least_squares

rng = np.random.default_rng(2)
x = np.linspace(0, 1, 10)
t = np.sin(2 * np.pi * x) + rng.normal(0, 0.25, 10)
x_test = rng.random(1000)
t_test = np.sin(2 * np.pi * x_test) + rng.normal(0, 0.25, 1000)
fits = [least_squares(polynomial_basis(x, d), t) for d in range(10)]

fig, ax = plt.subplots()
for inputs, targets, colour in (x, t, "C0"), (x_test, t_test, "C1"):
    misses = [targets - polynomial_basis(inputs, len(w) - 1) @ w for w in fits]
    ax.plot(np.sqrt(np.mean(np.square(misses), axis=1)), "o-", color=colour)
ax.axhline(0.25, linestyle="--", color="C7", linewidth=1.2)
ax.text(0, 0.19, "size of the noise", color="C7")
ax.text(5.7, 0.12, "training", color="C0")
ax.text(7.5, 0.55, "test", color="C1")
ax.set(xlabel="Degree", ylabel="RMS error", xticks=range(10))

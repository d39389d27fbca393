"""A curve assembled from a constant and three weighted bumps."""

import matplotlib.pyplot as plt
import numpy as np

from snippets.basis_functions import design_matrix, gaussian_basis

grid = np.linspace(-1.5, 3.5, 151)
weights = np.array([1, 2, -1, 1])
terms = design_matrix(gaussian_basis(grid, [0, 1, 2], s=0.5)) * weights

fig, ax = plt.subplots()
ax.plot(grid, terms[:, 0], "--", color="C7", linewidth=1.2)
ax.plot(grid, terms[:, 1:], color="C0", linewidth=1.2)
ax.plot(grid, terms.sum(axis=1), color="C2", linewidth=2.5)
ax.text(3.55, 1, r"$1\,\phi_0$", color="C7", va="center")
ax.text(0, 1.3, r"$2\,\phi_1$", color="C0", ha="center")
ax.text(1, -0.65, r"$-1\,\phi_2$", color="C0", ha="center")
ax.text(2, 0.55, r"$1\,\phi_3$", color="C0", ha="center")
ax.text(0.35, 2.6, "their sum, $y$", color="C2")
ax.set(xlabel="$x$", xlim=(-1.5, 4), yticks=[-1, 0, 1, 2, 3])

"""Three outer products, one for each observation, and their sum."""

import matplotlib.pyplot as plt
import numpy as np

from snippets.basis_functions import polynomial_basis

tiles = [np.outer(row, row) for row in polynomial_basis([0, 1, 2], degree=1)]
tiles.append(np.sum(tiles, axis=0))
names = ["$n = 1$", "$n = 2$", "$n = 3$", r"$\Phi^\top \Phi$"]

fig, ax = plt.subplots(figsize=(5.6, 1.6))
for k, (tile, name) in enumerate(zip(tiles, names)):
    for (row, column), entry in np.ndenumerate(tile):
        left, top = 3 * k + column, -row
        colour = "C1" if (row, column) == (0, 1) else "C0"
        ax.bar(left, 0.94, 0.94, top - 0.47, color=colour, alpha=0.22)
        ax.text(left, top, f"{entry:.0f}", ha="center", va="center", size=14)
    ax.text(3 * k + 0.5, 0.7, name, ha="center", size=13)
for left, sign in (2, "$+$"), (5, "$+$"), (8, "$=$"):
    ax.text(left, -0.5, sign, ha="center", va="center", size=16)
ax.set(aspect="equal", xlim=(-0.6, 10.6), ylim=(-1.6, 1.3))
ax.set_axis_off()

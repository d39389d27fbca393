import matplotlib.pyplot as plt
import numpy as np

from snippets.matrix_comparison import _nodes

u, du = _nodes(-3, 3, 0.43)
grid = np.linspace(-7, 7, 200)

fig, ax = plt.subplots(figsize=(5.6, 2.7))
ax.axvspan(-3, 3, color="C7", alpha=0.12, lw=0)
ax.text(0, 0.375, "where a centre can lie", color="C7", ha="center")
for centre, colour in (-2.4, "C0"), (1.1, "C1"):
    ax.plot(grid, 1 / np.cosh(grid - centre) / np.pi, color=colour)
    ax.plot(u, 1 / np.cosh(u - centre) / np.pi, "o", color=colour, ms=4)
ax.plot(u, 0 * u, "|", color="C2", ms=12, mew=2, clip_on=False)
ax.text(4.6, 0.05, f"{len(u)} nodes", color="C2")
ax.set(xlim=(-7, 7), xticks=[-6, -3, 0, 3, 6], xlabel="$u$")
ax.set(ylim=(0, 0.42), yticks=[0, 0.3])

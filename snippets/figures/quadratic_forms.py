import matplotlib.pyplot as plt
import numpy as np

grid = np.linspace(-1, 1, 41)
x1, x2 = np.meshgrid(grid, grid)
levels = [-6.1, -2.5, -1.2, -0.5, -0.15, 0, 0.15, 0.5, 1.2, 2.5, 6.1]

fig, axes = plt.subplots(1, 3, figsize=(5.8, 2.4), sharey=True)
kinds = {0.5: "Definite", 1: "Semidefinite", 2: "Indefinite"}
for ax, (c, kind) in zip(axes, kinds.items()):
    # The offset keeps a value of exactly zero out of the negative band.
    form = x1**2 + 2 * c * x1 * x2 + x2**2 + 1e-9
    ax.contourf(x1, x2, form, levels, cmap="RdBu_r", vmin=-2.8, vmax=2.8)
    ax.plot(0, 0, "o", color="C7", ms=4)
    if c >= 1:
        for slope in np.roots([1, 2 * c, 1]).real:
            ax.axline((0, 0), slope=slope, color="C7", ls="--", lw=1.2)
    ax.set(title=f"{kind}\n$c = {c}$", aspect="equal", xlabel="$x_1$")
    ax.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])
axes[0].set_ylabel("$x_2$")
for side in (-0.6, 0.6):
    axes[2].text(side, -side, "$-$", size=16, ha="center", va="center")
for ax in axes:
    ax.text(0.35, 0.35, "$+$", size=16, ha="center", va="center")

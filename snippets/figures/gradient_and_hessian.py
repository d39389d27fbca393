"""Contours and gradients of a bowl and of a saddle."""

import matplotlib.pyplot as plt
import numpy as np

hessians = {
    "Bowl: eigenvalues 3 and 1": np.array([[2, 1], [1, 2]]),
    "Saddle: eigenvalues 3 and −1": np.array([[1, 2], [2, 1]]),
}
ticks = np.linspace(-2, 2, 41)
grid = np.stack(np.meshgrid(ticks, ticks), axis=-1)
angles = np.linspace(0, 2 * np.pi, 12, endpoint=False) + np.pi / 4
ring = np.column_stack([np.cos(angles), np.sin(angles)])

fig, panels = plt.subplots(1, 2, figsize=(5.6, 3))
for ax, (title, H) in zip(panels, hessians.items()):
    height = 0.5 * np.sum(grid @ H * grid, axis=-1)
    levels = [-3, -1.5, -0.5, 0.5, 1.5, 3, 5, 8]
    ax.contour(ticks, ticks, height, levels, colors="C0", linewidths=0.9)
    ax.quiver(
        *ring.T,
        *(ring @ H).T,
        color="C1",
        angles="xy",
        scale_units="xy",
        scale=3.5,
        width=0.011,
        zorder=3,
    )
    ax.plot(0, 0, "o", color="C2")
    ax.set(title=title, aspect="equal", xticks=[], yticks=[])
    ax.set(xlabel="$x_1$", ylabel="$x_2$")

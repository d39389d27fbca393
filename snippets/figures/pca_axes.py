"""The best line through the origin, and the principal axes of the cloud."""

import matplotlib.pyplot as plt
import numpy as np

from snippets.pca import pca
from snippets.spectral import eigenpairs

rng = np.random.default_rng(1)
cloud = rng.normal(size=(70, 2)) @ [[0.8, -0.6], [0.2, 0.27]] + [3, 3]
centre, axes, spread = pca(cloud, 2)
uncentred = eigenpairs(cloud.T @ cloud)[1][:, 0]

fig, (left, right) = plt.subplots(1, 2, figsize=(5.6, 3), sharey=True)
for ax, title in [(left, "Not centred"), (right, "Centred")]:
    ax.plot(*cloud.T, ".", color="C0", alpha=0.5)
    ax.set(xlim=(0, 6), ylim=(0, 6), aspect="equal", title=title)
    ax.set(xticks=[0, 3, 6], yticks=[0, 3, 6])
left.axline((0, 0), tuple(uncentred), color="C1")
left.text(1.2, 0.45, "best line through 0", color="C1")
for j, direction in enumerate(axes.T):
    reach = 2.5 * np.sqrt(spread[j])
    arrow = {"arrowstyle": "-|>", "color": "C2", "lw": 2, "shrinkA": 0}
    right.annotate("", centre + reach * direction, centre, arrowprops=arrow)
    across, up = centre + (reach + 0.4) * direction
    right.text(across, up, f"$d_{j + 1}$", color="C2", ha="center")

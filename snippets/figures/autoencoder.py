"""An autoencoder that passes five numbers through a code of two."""

from itertools import pairwise, product

import matplotlib.pyplot as plt
import numpy as np

layers = [np.arange(size) - (size - 1) / 2 for size in (5, 2, 5)]
names = ["input\n$x$", "code\n$c = f(x)$", "reconstruction\n$g(c)$"]

fig, ax = plt.subplots(figsize=(5.6, 3.1))
for place, (sources, targets) in enumerate(pairwise(layers)):
    for link in product(sources, targets):
        ax.plot([place, place + 1], link, color="C7", linewidth=0.7)
for place, (nodes, name) in enumerate(zip(layers, names)):
    ax.plot([place] * len(nodes), nodes, f"C{place}o", markersize=19)
    ax.text(place, -2.6, name, color=f"C{place}", ha="center", va="top")
ax.text(0.55, 2, "encoder $f$ →", ha="center")
ax.text(1.45, 2, "decoder $g$ →", ha="center")
ax.set(xlim=(-0.3, 2.35), ylim=(-3.6, 2.5))
ax.set_axis_off()

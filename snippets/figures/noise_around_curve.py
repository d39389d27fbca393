"""The density of the target, drawn sideways at three inputs."""

import matplotlib.pyplot as plt
import numpy as np

grid = np.linspace(0, 1, 101)
offsets = np.linspace(-0.9, 0.9, 61)

fig, ax = plt.subplots()
ax.plot(grid, np.sin(2 * np.pi * grid), color="C2")
for k, (place, miss) in enumerate([(0.2, 0.3), (0.5, -0.55), (0.75, -0.1)]):
    centre = np.sin(2 * np.pi * place)
    bell = place + 0.11 * np.exp(-((offsets / 0.3) ** 2) / 2)
    reach = place + 0.11 * np.exp(-((miss / 0.3) ** 2) / 2)
    ax.fill_betweenx(centre + offsets, place, bell, color="C0", alpha=0.15)
    ax.plot(bell, centre + offsets, color="C0", linewidth=1.2)
    ax.plot([place, reach], [centre + miss] * 2, color="C1", linewidth=2.5)
    ax.plot(place, centre + miss, "o", color="C1")
    ax.text(place - 0.05, centre + miss - 0.1, f"$t_{k + 1}$", color="C1")
ax.text(1, 0.1, r"$y(x, \mathbf{w})$", color="C2", ha="center")
ax.set(xlabel="$x$", ylabel="$t$", xticks=[0, 0.5, 1], yticks=[-1, 0, 1])

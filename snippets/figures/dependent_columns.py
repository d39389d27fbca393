import matplotlib.pyplot as plt
import numpy as np

# A sketch: the plane of the first two columns is drawn as a floor.
a1, a2 = np.array([1.5, -0.5]), np.array([2, 0.9])
in_plane = -2 * a1 + a2
floor = np.array([[-2.9, -1], [2.1, -1], [3.4, 2.3], [-1.6, 2.3]])
floor, a1, a2, in_plane = (v * [1, 0.6] for v in (floor, a1, a2, in_plane))
fig, axes = plt.subplots(1, 2, figsize=(5.6, 2.3))
for ax, title, height in zip(axes, ["Dependent", "Independent"], [0, 1.5]):
    a3 = in_plane + np.array([0, height])
    ax.fill(*floor.T, color="C0", alpha=0.12)
    route = np.array([[0, 0], a2, in_plane, a3])
    ax.plot(*route.T, "--", color="C7", lw=1)
    for j, (tip, colour) in enumerate([(a1, "C0"), (a2, "C0"), (a3, "C1")]):
        style = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkB": 0}
        ax.annotate("", tip, (0, 0), arrowprops=style)
        place = tip + 0.35 * tip / np.linalg.norm(tip) - [0.2, 0.15]
        ax.annotate(f"$a_{j + 1}$", place, color=colour, size=13)
    ax.set(title=title, ylim=(-0.8, 3.2), aspect="equal")
    ax.axis("off")

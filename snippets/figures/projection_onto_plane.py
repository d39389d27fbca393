import matplotlib.pyplot as plt
import numpy as np

from snippets.projection import project

A = np.array([[1, 0], [0, 1], [0, 0]])
y, w = np.array([2, 1.4, 2.3]), np.array([4, 0.4, 0])
v = project(y, A)
# An oblique view of space: the second axis recedes up and to the right.
view = np.array([[1, 0.6, 0], [0, 0.5, 1]])

fig, ax = plt.subplots(figsize=(5.6, 3.2))
corners = A @ [[-0.5, 5, 5, -0.5], [-0.8, -0.8, 2.6, 2.6]]
ax.fill(*view @ corners, color="C0", alpha=0.13, lw=0)
ax.plot(*view @ np.transpose([v, w, y]), "--", color="C7", lw=1.2)
ax.plot(*view @ np.transpose([v, y]), color="C1")
up, across = (y - v) / 10, (w - v) / 10
square = np.transpose([v + up, v + up + across, v + across])
ax.plot(*view @ square, color="C7", lw=1)
ax.plot(*view @ w, "o", color="C7")
for tip, colour in [(y, "C0"), (v, "C2")]:
    ax.quiver(*view @ tip, color=colour, scale=1, scale_units="xy")
for point, name, colour, offset in [
    (0 * y, "$0$", "C7", (-10, -8)),
    (y, "$y$", "C0", (-3, 7)),
    (v, "$v$", "C2", (-4, -14)),
    (w, "$w$", "C7", (6, -4)),
    (0.65 * v + 0.35 * y, "$y - v$", "C1", (-33, 0)),
    (A @ [4, 2], r"$\mathcal{R}(A)$", "C0", (0, -4)),
]:
    spot = view @ point
    ax.annotate(name, spot, offset, textcoords="offset points", c=colour)
ax.set(aspect="equal", ylim=(-0.5, 3.4))
ax.axis("off")

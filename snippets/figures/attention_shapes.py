import matplotlib.pyplot as plt
import numpy as np

L, d = 5, 3
fig, ax = plt.subplots(figsize=(5.6, 3.7))
blocks = [  # left, top, rows, columns, colour, label
    (0, 0, L, d, "C0", "queries $Q$"),
    (5, 1, d, L, "C1", r"keys $K^\top$"),
    (13, 0, L, L, "C3", r"scores $QK^\top$"),
    (0, 8, L, L, "C3", "weights $D^{-1}A$"),
    (7.5, 8, L, d, "C1", "values $V$"),
    (14, 8, L, d, "C2", "output"),
]
for left, top, rows, columns, colour, label in blocks:
    xs, ys = left + np.arange(columns + 1), top + np.arange(rows + 1)
    ax.vlines(xs, ys[0], ys[-1], color=colour, lw=0.8)
    ax.hlines(ys, xs[0], xs[-1], color=colour, lw=0.8)
    first, last = (0, rows) if colour == "C1" else (1, 2)
    ax.fill_between(xs, ys[first], ys[last], color=colour, alpha=0.3)
    ax.text(xs.mean(), top - 0.4, label, ha="center", color=colour)
signs = [(4, 2.5, "×"), (11.5, 2.5, "="), (6.2, 10.5, "×"), (12.2, 10.5, "=")]
for across, down, sign in signs:
    ax.text(across, down, sign, ha="center", va="center", size=15)
ax.annotate("", (5.4, 7), (12.7, 5.2), arrowprops={"arrowstyle": "->"})
ax.text(8.6, 5.7, "softmax", ha="center", va="center", rotation=14)
ax.set(xlim=(-0.6, 18.3), ylim=(13.2, -1.3), aspect="equal")
ax.axis("off")

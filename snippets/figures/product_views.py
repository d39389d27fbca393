import matplotlib.pyplot as plt
import numpy as np

fig, ax = plt.subplots(figsize=(5.6, 3.3))
whole, second = slice(None), slice(1, 2)
entry, table = (second, second), (whole, whole)
row, column = (second, whole), (whole, second)
views = [  # title, left, top, and the parts of A, B and AB involved
    ("One entry", 0, 0, [row, column, entry]),
    ("One column", 15, 0, [table, column, column]),
    ("One row", 0, 8, [row, table, row]),
    ("One layer of the sum", 15, 8, [column, row, table]),
]
factors = [("$A$", 0, (4, 3)), ("$B$", 4, (3, 3)), ("$AB$", 9, (4, 3))]
for title, left, top, parts in views:
    ax.text(left + 6, top - 0.7, title, ha="center")
    ax.text(left + 8, top + 2, "=", ha="center", va="center")
    for k, (name, offset, (rows, columns)) in enumerate(factors):
        xs = left + offset + np.arange(columns + 1)
        ys = top + (4 - rows) / 2 + np.arange(rows + 1)
        ax.vlines(xs, ys[0], ys[-1], color="C7", lw=0.6)
        ax.hlines(ys, xs[0], xs[-1], color="C7", lw=0.6)
        tops, lefts = ys[:-1][parts[k][0]], xs[:-1][parts[k][1]]
        span = [lefts[0], lefts[-1] + 1]
        ax.fill_between(span, tops[0], tops[-1] + 1, fc=f"C{k}", alpha=0.6)
        ax.text(xs.mean(), top + 5.2, name, ha="center", color=f"C{k}")
ax.set(xlim=(-0.2, 27.2), ylim=(13.6, -1.7), aspect="equal")
ax.axis("off")

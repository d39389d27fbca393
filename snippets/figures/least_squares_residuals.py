"""A fitted line with its residuals, and the error of every other line."""

import matplotlib.pyplot as plt
import numpy as np

from snippets.least_squares import least_squares

times, heights = np.arange(4), np.array([2, 5, 4, 7])
design = np.column_stack([np.ones(4), times])
best = least_squares(design, heights)

fig, (left, right) = plt.subplots(1, 2, figsize=(5.6, 3))
left.axline((0, best[0]), slope=best[1], color="C2")
left.vlines(times, heights, design @ best, color="C1")
left.plot(times, heights, "o", color="C0", markersize=7)
left.text(2.1, 4.45, "residual", color="C1")
left.set(title="One line", xlabel="day", ylabel="height")
left.set(xlim=(-0.3, 3.4), ylim=(0, 7.5), xticks=times)

ticks = np.linspace(-0.3, 4.3, 61)
lines = np.stack(np.meshgrid(ticks, ticks), axis=-1)
error = np.sum((lines @ design.T - heights) ** 2, axis=-1)
levels = [5, 15, 40, 100]
contours = right.contour(ticks, ticks, error, levels, colors="C0")
contours.set_linewidth(0.9)
right.clabel(contours, fontsize=9)
right.plot(*best, "o", color="C2", markersize=7)
right.set(title="The error of every line", aspect="equal")
right.set(xlabel="intercept $x_1$", ylabel="slope $x_2$")
right.set(xticks=range(5), yticks=range(5))

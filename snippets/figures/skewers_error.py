import matplotlib.pyplot as plt
import numpy as np

path = "skewers_error.csv"
runs = np.genfromtxt(path, delimiter=",", names=True, dtype=None)

fig, ax = plt.subplots()
for method, usual, note, colour in [
    ("sampling", 10_000, "sampling, 10,000", "C1"),
    ("quadrature", 0.43, "quadrature, default step", "C0"),
]:
    rows = runs[runs["method"] == method]
    points = np.log10([rows["milliseconds"], rows["error"]])
    ax.plot(*points, "o-", color=colour)
    x, y = points[:, rows["setting"] == usual].ravel()
    ax.plot(x, y, "o", color=colour, ms=11, mfc="none")
    ax.text(x + 0.05, y + 0.45, note, color=colour)
powers = range(-12, -1, 2)
ax.set_xticks([0, 1, 2], ["1", "10", "100"])
ax.set_yticks(powers, [f"$10^{{{power}}}$" for power in powers])
ax.set(xlabel="CPU time (ms)", ylabel="error")

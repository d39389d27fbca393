import matplotlib.pyplot as plt
import numpy as np

A, x = np.array([[1, 0, 1], [0, 1, 1]]), np.array([1, 2, 3])
steps = A * x  # column j is scaled by x[j]
tails = steps.cumsum(axis=1) - steps
fig, (left, right) = plt.subplots(1, 2, figsize=(5.6, 3.2))
units = {"angles": "xy", "scale_units": "xy", "scale": 1, "width": 0.014}
colours = ["C0", "C1", "C3"]
left.quiver([0, 0, 0], [0, 0, 0], *A, color=colours, **units)
right.quiver(*tails, *steps, color=colours, **units)
right.quiver(0, 0, *(A @ x), color="C2", **units)
labels = [
    (left, (1.1, -0.1), "$a_1$", "C0"),
    (left, (-0.2, 1.2), "$a_2$", "C1"),
    (left, (1.1, 1.1), "$a_3$", "C3"),
    (right, (0.2, -0.5), "$1 a_1$", "C0"),
    (right, (1.15, 0.6), "$2 a_2$", "C1"),
    (right, (1.3, 3.4), "$3 a_3$", "C3"),
    (right, (2.8, 2.9), "$Ax$", "C2"),
]
for ax, place, label, colour in labels:
    ax.annotate(label, place, color=colour, size=13)
for ax, title in [(left, "The columns"), (right, "Scaled, tip to tail")]:
    ax.set(title=title, xlim=(-0.6, 4.6), ylim=(-0.8, 5.3), aspect="equal")
    ax.set(xticks=range(5), yticks=range(6))
    ax.grid()

import matplotlib.pyplot as plt
import numpy as np

x, y, origin = np.array([3, 1]), np.array([1, 2]), np.zeros(2)
fig, (left, right) = plt.subplots(1, 2, figsize=(5.6, 2.7))
arrows = [  # panel, tail, vector, colour, label, place of the label
    (left, origin, x, "C0", "$x$", (1.8, 0.1)),
    (left, x, y, "C1", "$y$", (3.7, 1.7)),
    (left, origin, x + y, "C2", "$x + y$", (0.9, 1.9)),
    (right, origin, 2 * y, "C2", "$2y$", (2.1, 3.3)),
    (right, origin, y, "C1", "$y$", (1.1, 1.3)),
    (right, origin, -y / 2, "C3", "$-y/2$", (-2.1, -0.8)),
]
for ax, tail, vector, colour, label, place in arrows:
    style = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkB": 0}
    ax.annotate("", tail + vector, tail, arrowprops=style)
    ax.annotate(label, place, color=colour, size=13)
left.set(title="Adding", xlim=(-1, 5), xticks=[0, 2, 4])
right.set(title="Scaling", xlim=(-2.5, 3.5), xticks=[-2, 0, 2])
for ax in (left, right):
    ax.plot(0, 0, "o", color="C7", zorder=4)
    ax.set(ylim=(-1.3, 4.3), yticks=[0, 2, 4], aspect="equal")
    ax.grid()

import matplotlib.pyplot as plt
import numpy as np

angles = np.linspace(0, 2 * np.pi, 201)
circle = np.array([np.cos(angles), np.sin(angles)])
fig, (left, right) = plt.subplots(1, 2, figsize=(5.6, 3))
balls = [  # panel, p, colour, label, place of the label
    (left, 1, "C1", "$p=1$", (-0.05, 0.15)),
    (left, 2, "C0", "$2$", (0.75, 0.75)),
    (left, np.inf, "C2", r"$\infty$", (1.03, 1.03)),
    (right, 0.5, "C3", "$p=1/2$", (-1.15, 0.55)),
]
for ax, p, colour, label, place in balls:
    boundary = circle / np.linalg.norm(circle, p, axis=0)
    ax.fill(*boundary, color=colour, alpha=0.07)
    ax.plot(*boundary, color=colour)
    ax.annotate(label, place, color=colour, size=12)
right.plot([1, 0.5, 0], [0, 0.5, 1], "o--", color="C7", lw=1)
right.annotate("outside", (0.58, 0.56), color="C7")
for ax, title in [(left, "Norms"), (right, "Not a norm")]:
    ax.set(title=title, xlim=(-1.3, 1.3), ylim=(-1.3, 1.3), aspect="equal")
    ax.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])

import matplotlib.pyplot as plt
import numpy as np

A = np.array([[3, 0], [0, 1]])
B = np.array([[2, 1], [1, 2]])
turn = np.linspace(0, 2 * np.pi, 100)
circle = np.array([np.cos(turn), np.sin(turn)])
arrow = {"width": 0.05, "head_width": 0.25, "length_includes_head": True}
centred = {"ha": "center", "va": "center", "size": 12}

fig, axes = plt.subplots(1, 3, figsize=(6, 2.3))
for ax, degrees in zip(axes, [15, 70, 112]):
    angle = np.radians(degrees)
    beta = np.array([np.cos(angle), np.sin(angle)])
    ax.plot(*np.outer(beta, [0, 2.9]), color="C7", lw=1, ls="--")
    ax.text(*3.25 * beta, r"$\beta$", color="C7", **centred)
    a, b = A @ beta, B @ beta
    for G, tip, name, colour in (A, a, "A", "C0"), (B, b, "B", "C1"):
        ax.plot(*G @ circle, color=colour, lw=1, alpha=0.4)
        ax.arrow(0, 0, *tip, color=colour, **arrow)
        beyond = tip * (1 + 0.65 / np.linalg.norm(tip))
        ax.text(*beyond, rf"${name}\beta$", color=colour, **centred)
    cosine = a @ b / np.linalg.norm(a) / np.linalg.norm(b)
    ax.set(title=f"cosine {cosine:.2f}", aspect="equal")
    ax.set(xlim=(-3.1, 3.7), ylim=(-2.4, 3.5))
    ax.axis("off")

import matplotlib.pyplot as plt
import numpy as np

A = np.array([[1, 2], [1, 0]])
arrows = [
    ("x_1", [2, 1], "C0", (-12, 8)),
    ("x_2", [1, -1], "C1", (4, 4)),
    ("w", [0, 1], "C3", (4, 0)),
]

fig, axes = plt.subplots(1, 2, figsize=(5.8, 2.5), sharey=True)
for ax, M, prefix in zip(axes, [np.eye(2), A], ["", "A"]):
    for name, x, colour, offset in arrows:
        ax.axline((0, 0), x, color=colour, ls=":", lw=1)
        tip = M @ x
        ax.quiver(*tip, color=colour, scale=1, scale_units="xy", width=0.012)
        label = f"${prefix}{name}$"
        ax.annotate(label, tip, offset, textcoords="offset points", c=colour)
    ax.set(aspect="equal", xlim=(-2, 4.8), ylim=(-1.8, 3))
    ax.set(xticks=[0, 2, 4], yticks=[0, 2])
axes[0].set_title("Before")
axes[1].set_title("After multiplying by $A$")

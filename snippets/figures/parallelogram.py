import matplotlib.pyplot as plt
import numpy as np

A = np.array([[1, 3], [3, 2]])
corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) @ A

fig, ax = plt.subplots()
ax.fill(*corners.T, color="C3", alpha=0.2)
for row, colour in zip(A, ["C0", "C1"]):
    ax.quiver(*row, color=colour, scale=1, scale_units="xy", width=0.008)
ax.text(0.9, 3.15, "$r_1 = (1, 3)$", color="C0", ha="right")
ax.text(3.1, 1.6, "$r_2 = (3, 2)$", color="C1")
ax.text(4.1, 5.1, "$r_1 + r_2 = (4, 5)$")
ax.text(2, 2.4, f"area {abs(np.linalg.det(A)):.0f}", ha="center")
ax.set(aspect="equal", xlim=(-1.2, 6.6), ylim=(-0.4, 5.7))
ax.grid()

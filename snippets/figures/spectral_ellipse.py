import matplotlib.pyplot as plt
import numpy as np

from snippets.spectral import eigenpairs

A = np.array([[2, 1], [1, 2]])
values, U = eigenpairs(A)
angles = np.linspace(0, 2 * np.pi, 97)
circle = np.array([np.cos(angles), np.sin(angles)])

fig, axes = plt.subplots(1, 2, figsize=(5.6, 3), sharey=True)
for ax, M, names in [
    (axes[0], np.eye(2), ["$u_1$", "$u_2$"]),
    (axes[1], A, [r"$\lambda_1 u_1$", r"$\lambda_2 u_2$"]),
]:
    ax.plot(*M @ circle, color="C2", lw=1.5)
    for u, name, colour in zip(U.T, names, ["C0", "C1"]):
        ax.axline((0, 0), u, color="C7", ls=":", lw=1)
        tip = M @ u
        ax.quiver(*tip, color=colour, scale=1, scale_units="xy", width=0.013)
        ax.text(tip[0] + 0.3, tip[1] - 0.1, name, color=colour)
    ax.set(aspect="equal", xlim=(-2.8, 3.5), ylim=(-2.8, 2.9))
    ax.set(xticks=[-2, 0, 2], yticks=[-2, 0, 2])
axes[0].set_title("The unit circle")
axes[1].set_title("After multiplying by $A$")

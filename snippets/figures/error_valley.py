"""Contours of the error for a straight-line fit, with two sets of inputs."""

import matplotlib.pyplot as plt
import numpy as np

from snippets.basis_functions import polynomial_basis

angles = np.linspace(0, 2 * np.pi, 121)
circle = np.array([np.cos(angles), np.sin(angles)])

fig, axes = plt.subplots(1, 2, figsize=(5.6, 3.1), sharey=True)
for ax, inputs in zip(axes, [[-1, 0, 1], [1, 2, 3]]):
    _, sigma, Vt = np.linalg.svd(polynomial_basis(inputs, degree=1))
    for radius in 0.5, 1, 1.5:
        contour = Vt.T @ (radius * circle / sigma[:, None])
        ax.plot(contour[0], contour[1], color="C0", linewidth=1.2)
    ax.plot(0, 0, "o", color="C2", markersize=3)
    ax.set_title(f"Inputs ${inputs[0]}, {inputs[1]}, {inputs[2]}$")
    ax.text(0, -2.2, rf"$\kappa = {sigma[0] / sigma[1]:.1f}$", ha="center")
    ax.set(aspect="equal", xlim=(-2.5, 2.5), ylim=(-2.5, 2.5))
    ax.set(xlabel="Change in $w_0$", xticks=[-2, 0, 2], yticks=[-2, 0, 2])
axes[0].set_ylabel("Change in $w_1$")

"""Five members of each family: powers, Gaussian bumps and sigmoidal steps."""

import matplotlib.pyplot as plt
import numpy as np

from snippets.basis_functions import (
    gaussian_basis,
    polynomial_basis,
    sigmoidal_basis,
)

grid = np.linspace(-1, 1, 121)
centres = np.linspace(-0.8, 0.8, 5)
families = {
    "Polynomial": polynomial_basis(grid, degree=5)[:, 1:],
    "Gaussian": gaussian_basis(grid, centres, s=0.2),
    "Sigmoidal": sigmoidal_basis(grid, centres, s=0.1),
}

fig, axes = plt.subplots(1, 3, figsize=(6, 2.4))
for ax, (name, columns) in zip(axes, families.items()):
    ax.plot(grid, columns, color="C0", linewidth=1.2)
    ax.plot(grid, columns[:, 2], color="C1", linewidth=2.5)
    ax.set(title=name, xlabel="$x$", xticks=[-1, 0, 1])
    ax.set_yticks([-1, 0, 1] if name == "Polynomial" else [0, 1])

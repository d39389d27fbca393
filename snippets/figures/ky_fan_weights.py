"""How two orthonormal directions share their weight among eigenvectors."""

import matplotlib.pyplot as plt
import numpy as np

spectrum = np.array([5, 4, 3, 2, 1])
rng = np.random.default_rng(3)
choices = {
    "A random pair": np.linalg.qr(rng.normal(size=(5, 2))).Q,
    "The top two eigenvectors": np.eye(5, 2),
}

fig, panels = plt.subplots(1, 2, figsize=(5.6, 2.7), sharey=True)
for ax, (title, pair) in zip(panels, choices.items()):
    weights = np.sum(pair**2, axis=1)  # the eigenvectors are the axes
    ax.bar(range(5), 1, fill=False, edgecolor="C7", linewidth=0.8)
    ax.bar(range(5), weights, color="C0")
    ax.set_title(f"{title}\nscore {spectrum @ weights:.1f}")
    ax.set_xticks(range(5), spectrum)
    ax.set(xlabel=r"eigenvalue $\lambda_j$", yticks=[0, 1])
panels[0].set_ylabel("weight $p_j$")

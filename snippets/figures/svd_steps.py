import matplotlib.pyplot as plt
import numpy as np

from snippets.svd import svd

U, sigma, V = svd([[1, 1], [0, 1]])
# Choose the signs that make both orthogonal factors rotations.
U, V = U * np.sign(V[1]), V * np.sign(V[1])
angles = np.linspace(0, 2 * np.pi, 97)
circle = np.array([np.cos(angles), np.sin(angles)])
stages = [
    ("1. Start", np.eye(2), "$v_{0}$"),
    (r"2. Turn by $V^\top$", V.T, "$e_{0}$"),
    (r"3. Stretch by $\Sigma$", np.diag(sigma) @ V.T, r"$\sigma_{0} e_{0}$"),
    ("4. Turn by $U$", U * sigma @ V.T, r"$\sigma_{0} u_{0}$"),
]

fig, axes = plt.subplots(2, 2, figsize=(4.6, 3.5))
for ax, (title, M, name) in zip(axes.flat, stages):
    ax.fill(*M @ circle, color="C2", alpha=0.2)
    for i, tip in enumerate((M @ V).T):
        colour = f"C{i}"
        ax.quiver(*tip, color=colour, scale=1, scale_units="xy", width=0.012)
        spot = tip + tip / np.linalg.norm(tip) * [0.48, 0.27]
        ax.text(*spot, name.format(i + 1), c=colour, ha="center", va="center")
    ax.set(title=title, aspect="equal", xlim=(-2.3, 2.3), ylim=(-1.3, 1.6))
    ax.axis("off")

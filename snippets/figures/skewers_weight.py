import matplotlib.pyplot as plt
import numpy as np

turn = np.linspace(0, 2 * np.pi, 181)
beta = np.array([np.cos(turn), np.sin(turn)])
weight = 1 / np.sum((np.diag([2, 1]) @ beta) ** 2, axis=0)

fig, axes = plt.subplots(1, 2, figsize=(5.6, 3.2))
for k, (ax, colour) in enumerate(zip(axes, ["C0", "C1"])):
    integrand = beta[k] ** 2 * weight
    ax.plot(*weight * beta, color="C7", lw=1.5)
    ax.fill(*integrand * beta, color=colour, alpha=0.45)
    x, y = [(0.45, 0), (0, 1.3)][k]
    ax.arrow(0, 0, x, y, color=colour, width=0.008, head_width=0.06)
    ax.text(x + 0.12, y - 0.03, f"$e_{k + 1}$", color=colour, size=13)
    ax.text(0.45, 0.8, r"$1/D$", color="C7", size=13)
    ax.set_title(f"$J(e_{k + 1}) = {integrand[1:].mean():.3f}$", color=colour)
    ax.set(xlim=(-0.9, 0.9), ylim=(-1.05, 1.5), aspect="equal")
    ax.axis("off")

import matplotlib.pyplot as plt
import numpy as np

theta = np.radians(64)
u, s = np.array([1, 0]), np.array([np.cos(theta), np.sin(theta)])
w = (u + s) / np.linalg.norm(u + s)

fig, ax = plt.subplots(figsize=(4.4, 2.8))
ax.plot(*np.transpose([u, u + s, s, u]), color="C7", lw=1, ls="--")
ax.plot(*np.transpose([0 * u, u + s]), color="C2", lw=1)
for tip, colour in (u, "C0"), (s, "C1"), (w, "C2"):
    ax.arrow(
        0,
        0,
        *tip,
        color=colour,
        width=0.008,
        head_width=0.045,
        length_includes_head=True,
    )
turn = np.linspace(0, theta / 2, 20)
ax.plot(0.3 * np.cos(turn), 0.3 * np.sin(turn), color="C7", lw=1)
ax.text(0.33, 0.06, r"$\theta/2$", size=13)
ax.text(1.04, -0.04, "$u$", color="C0", size=14)
ax.text(0.3, 0.92, "$s$", color="C1", size=14)
ax.text(0.75, 0.61, "$w$", color="C2", size=14)
ax.text(1.3, 0.95, "$u + s$", color="C2", size=14)
ax.set(xlim=(-0.05, 1.65), ylim=(-0.08, 1.05), aspect="equal")
ax.axis("off")

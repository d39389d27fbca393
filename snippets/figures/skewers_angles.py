import matplotlib.pyplot as plt
import numpy as np

fig, ax = plt.subplots(figsize=(4.4, 3))
arrows = [(0, "$u_i$", "C0"), (48, r"$\beta$", "C7"), (110, "$s_j$", "C1")]
for degrees, name, colour in arrows:
    tip = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    ax.arrow(
        0,
        0,
        *tip,
        color=colour,
        width=0.008,
        head_width=0.045,
        length_includes_head=True,
    )
    x, y = 1.09 * tip
    ax.text(x, y, name, color=colour, ha="center", va="center", size=14)

arcs = [
    (0, 48, 0.3, r"$\theta_i^A$", "C0"),
    (48, 110, 0.36, r"$\theta_j^B$", "C1"),
    (0, 110, 0.7, r"$\theta_{ij}$", "C2"),
]
for start, end, radius, name, colour in arcs:
    turn = np.radians(np.linspace(start, end, 31))
    arc = np.array([np.cos(turn), np.sin(turn)])
    ax.plot(*radius * arc, color=colour, lw=1.5)
    x, y = (radius + 0.11) * arc[:, 17]
    ax.text(x, y, name, color=colour, ha="center", va="center", size=14)
ax.set(xlim=(-0.55, 1.2), ylim=(-0.08, 1.12), aspect="equal")
ax.axis("off")

"""A quadratic form on the unit circle, with its gradient along the way."""

import matplotlib.pyplot as plt
import numpy as np

form = np.array([[2, 1], [1, 2]])
degrees = np.arange(0, 361, 3)
circle = np.column_stack([f(np.radians(degrees)) for f in (np.cos, np.sin)])
heights = np.sum(circle @ form * circle, axis=1)
stationary = degrees % 90 == 45
others = (degrees % 15 == 0) & ~stationary

fig, (left, right) = plt.subplots(1, 2, figsize=(5.8, 2.9))
left.plot(*circle.T, color="C0")
for chosen, colour in [(others, "C1"), (stationary, "C2")]:
    left.quiver(
        *circle[chosen].T,
        *(2 * circle[chosen] @ form).T,
        color=colour,
        angles="xy",
        scale_units="xy",
        scale=7,
        width=0.01,
    )
for point, name in [(circle[15], "$u_1$"), (circle[105], "$u_2$")]:
    left.plot([0, point[0]], [0, point[1]], color="C2", linewidth=1)
    left.text(point[0] - 0.2, 0.33 * point[1], name, color="C2", va="center")
left.set(xlim=(-1.8, 1.8), ylim=(-1.8, 1.8), aspect="equal")
left.set_title("The gradient $2Ax$")
left.set_axis_off()

right.plot(degrees, heights, color="C0")
right.plot(degrees[stationary], heights[stationary], "o", color="C2")
right.set(title=r"The value $x^\top\! A x$", xlabel="direction of $x$")
right.set_xticks([45, 135, 225, 315], ["45°", "135°", "225°", "315°"])
right.set_yticks([1, 3], [r"$\lambda_2 = 1$", r"$\lambda_1 = 3$"])
right.set_ylim(0.5, 3.5)
right.grid(axis="y")

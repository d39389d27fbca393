"""What a one-number code keeps and loses as the decoder's line turns."""

import matplotlib.pyplot as plt
import numpy as np

cloud = np.array([[-3, -1], [-1, -3], [-1, -1], [1, 1], [1, 3], [3, 1]])

for degrees in range(0, 136, 15):
    angle = np.radians(degrees)
    direction = np.array([np.cos(angle), np.sin(angle)])
    rebuilt = np.outer(cloud @ direction, direction)
    kept, lost = np.sum(rebuilt**2), np.sum((cloud - rebuilt) ** 2)

    fig, ax = plt.subplots(num=f"Line at {degrees}°", figsize=(3.6, 3.6))
    ax.axline((0, 0), tuple(direction), color="C2", linewidth=1)
    ax.plot(*np.stack([cloud, rebuilt]).transpose(2, 0, 1), color="C1")
    ax.plot(*cloud.T, "o", color="C0", markersize=7)
    ax.plot(*rebuilt.T, "o", color="C2")
    ax.set_title(f"kept {kept:.1f}", color="C2", loc="left")
    ax.set_title(f"lost {lost:.1f}", color="C1", loc="right")
    ax.set(xlim=(-3.6, 3.6), ylim=(-3.6, 3.6), aspect="equal")
    ax.set(xticks=[-3, 0, 3], yticks=[-3, 0, 3])
plt.figure("Line at 15°")

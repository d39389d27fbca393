import matplotlib.pyplot as plt
import numpy as np

from snippets.svd import low_rank

size = 60
grid = np.linspace(-1, 1, size)
across, down = np.meshgrid(grid, grid)
ring = abs(np.hypot(across, down) - 0.7) < 0.12
near, far = np.sort(abs(np.array([across, down])), axis=0)
cross = (near < 0.1) & (far < 0.4)
picture = 1.0 * (ring | cross)
panels = {f"Rank {k}": low_rank(picture, k) for k in (1, 2, 3, 5, 8)}
panels["Original"] = picture

fig, ax = plt.subplots(figsize=(5.4, 4))
for place, (title, panel) in enumerate(panels.items()):
    x0, y0 = 1.08 * (place % 3), -1.22 * (place // 3)
    ax.imshow(panel, vmin=0, vmax=1, extent=(x0, x0 + 1, y0, y0 + 1))
    ax.text(x0 + 0.5, y0 + 1.04, title, ha="center")
ax.set(xlim=(0, 3.16), ylim=(-1.22, 1.16))
ax.axis("off")

import matplotlib.pyplot as plt
import numpy as np

ticks = np.arange(-2, 3) / 2
grid = np.array([(s, t) for s in ticks for t in ticks]).T
pair = np.array([[1, 0], [0, 0.5]])  # two inputs, one in each column
maps = {
    "Inputs": np.eye(2),
    "Rank 2": np.array([[1, 0.5], [-0.5, 1]]),
    "Rank 1": np.array([[0.5, 1], [0.5, 1]]),
}
fig, axes = plt.subplots(1, 3, figsize=(5.6, 2.1))
for ax, (title, A) in zip(axes, maps.items()):
    first, second = (A @ pair).T
    ax.plot(*(A @ grid), "o", color="C0", ms=3)
    ax.plot(*first, "o", color="C1", ms=7)
    ax.plot(*second, "s", color="C2", ms=11, mfc="none", mew=2)
    ax.set(title=title, xlim=(-1.8, 1.8), ylim=(-1.8, 1.8), aspect="equal")
    ax.axis("off")

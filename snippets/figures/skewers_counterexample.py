import matplotlib.pyplot as plt
import numpy as np

from snippets.matrix_comparison import pca_similarity, random_skewers

A, B = np.diag([2, 1]), np.diag([1, 2])
turn = np.linspace(0, np.pi, 121)
beta = np.array([np.cos(turn), np.sin(turn)])
a, b = A @ beta, B @ beta

fig, ax = plt.subplots(figsize=(5.6, 2.8))
ax.plot(np.degrees(turn), (a * b).sum(0) / np.hypot(*a) / np.hypot(*b), "C7")
for value, name, colour in [
    (random_skewers(A, B), "Random\nSkewers", "C2"),
    (pca_similarity(A, B), "PCA\nsimilarity", "C1"),
]:
    ax.axhline(value, color=colour)
    ax.text(184, value, name, color=colour, va="center")
ax.set(
    xlim=(0, 180),
    xticks=range(0, 181, 45),
    xlabel="direction of the skewer (°)",
)
ax.set(ylim=(0.75, 1.02), yticks=[0.8, 0.9, 1], ylabel="cosine")

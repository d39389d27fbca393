import matplotlib.pyplot as plt
import numpy as np

from snippets.attention import softmax

query = np.array([[2, 0]])
K = np.array([[2, 0], [0, 2], [1, 0]])
V = np.array([[0, 0], [2, 3], [4, 0]])
places = {"cats": (0, -0.45), "chase": (2, 3.2), "mice": (4, -0.45)}
for factor in [0, 0.1, 0.25, 0.5, 1, 2, 4]:
    weights = softmax(factor * query @ K.T / np.sqrt(2))[0]
    output = weights @ V
    fig, ax = plt.subplots(num=f"Query times {factor}", figsize=(4.6, 3.2))
    ax.fill(*V.T, color="C7", alpha=0.12)
    for (word, place), value, w in zip(places.items(), V, weights):
        ax.plot(*np.array([output, value]).T, color="C0", lw=0.3 + 7 * w)
        ax.annotate(f"{word}: {w:.2f}", place, ha="center", color="C1")
    ax.plot(*V.T, "o", color="C1", ms=8)
    ax.plot(*output, "D", color="C2", ms=9)
    beside = (output[0] - 0.15, output[1] + 0.15)
    ax.annotate("output", beside, ha="right", color="C2")
    ax.set(xlim=(-1, 5), ylim=(-0.7, 3.6), aspect="equal")
    ax.axis("off")
plt.figure("Query times 1")

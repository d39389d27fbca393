import matplotlib.pyplot as plt
import numpy as np

from snippets.matrix_comparison import random_skewers

A = np.diag([4, 1])
turn = np.linspace(0, 2 * np.pi, 73)
circle = np.array([np.cos(turn), np.sin(turn)])

for degrees in range(0, 91, 15):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    rotation = np.array([[cos, -sin], [sin, cos]])
    B = rotation @ A @ rotation.T
    a, b = A @ circle, B @ circle
    cosines = (a * b).sum(0) / np.hypot(*a) / np.hypot(*b)
    mean = random_skewers(A, B)

    label = f"Axes {degrees}° apart"
    fig = plt.figure(label, figsize=(5.6, 2.7), layout="none")
    left, right = fig.subplots(1, 2)
    fig.subplots_adjust(0, 0.2, 0.96, 0.88, wspace=0.25)
    left.plot(*a, "C0", *b, "C1")
    left.text(-4.9, -0.3, "$A$", color="C0")
    left.text(4.6 * cos - 0.2, 4.6 * sin - 0.3, "$B$", color="C1")
    left.set(xlim=(-5, 5), ylim=(-4.2, 5), aspect="equal")
    left.axis("off")
    right.plot(np.degrees(turn[:37]), cosines[:37], "C7")
    right.axhline(mean, color="C2")
    right.set_title(f"mean cosine {mean:.2f}", color="C2")
    right.set(xlim=(0, 180), xticks=[0, 90, 180])
    right.set(ylim=(0, 1.05), yticks=[0, 1])
    right.set(xlabel="direction of the skewer (°)", ylabel="cosine")
plt.figure("Axes 45° apart")

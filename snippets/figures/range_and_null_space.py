import matplotlib.pyplot as plt
import numpy as np

A = np.array([[2, 4], [1, 2]])
p, z = np.array([1, 2]), np.array([2, -1])
x = p + z

fig, (left, right) = plt.subplots(1, 2, figsize=(5.6, 3.1))
left.axline((0, 0), p, color="C0", lw=1)
left.axline((0, 0), z, color="C1", lw=1)
left.plot(*np.transpose([p, x, z]), ":", color="C7", lw=1.2)
right.axline((0, 0), A[:, 0], color="C2", lw=1)
for ax, tip, colour, name, offset in [
    (left, p, "C0", "$p$", (-14, 0)),
    (left, z, "C1", "$z$", (-4, -14)),
    (left, x, "C2", "$x$", (4, 0)),
    (right, A @ x, "C2", "$Ax = Ap$", (-52, 6)),
]:
    ax.quiver(*tip, color=colour, scale=1, scale_units="xy", width=0.013)
    ax.annotate(name, tip, offset, textcoords="offset points", c=colour)
left.text(1.9, 3.1, r"$\mathcal{R}(A^\top)$", color="C0")
left.text(-2.4, 1.4, r"$\mathcal{N}(A)$", color="C1")
right.text(-7, -6, r"$\mathcal{R}(A)$", color="C2")
right.plot(0, 0, "o", color="C1")
right.text(0.5, -2, "$Az = 0$", color="C1")
left.set(title="Inputs", xlim=(-2.6, 4), ylim=(-2.6, 4))
right.set(title="Outputs", xlim=(-8, 12.3), ylim=(-8, 12.3))
for ax in (left, right):
    ax.set_aspect("equal")
    ax.locator_params(nbins=4)

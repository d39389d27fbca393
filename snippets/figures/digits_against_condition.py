"""Correct digits of two methods, on problems whose answer is known."""

import matplotlib.pyplot as plt
import numpy as np

rng = np.random.default_rng(0)
U, _, Vt = np.linalg.svd(rng.standard_normal((50, 10)), full_matrices=False)
truth = rng.standard_normal(10)
exponents = np.arange(0, 15, 0.5)

errors = []
for exponent in exponents:
    A = U * np.logspace(0, -exponent, 10) @ Vt
    b = A @ truth
    Q, R = np.linalg.qr(A)
    # pinv with no cut-off inverts, and survives an exactly zero pivot.
    by_gram = np.linalg.pinv(A.T @ A, rcond=0) @ (A.T @ b)
    by_qr = np.linalg.solve(R, Q.T @ b)
    errors.append(np.linalg.norm([by_qr - truth, by_gram - truth], axis=1))
relative = np.array(errors) / np.linalg.norm(truth)
found = -np.log10(np.clip(relative, 1e-16, 1))

fig, ax = plt.subplots()
ax.plot([0, 16], [16, 0], "--", color="C7", linewidth=1.2)
ax.plot([0, 8], [16, 0], "--", color="C7", linewidth=1.2)
ax.plot(exponents, found[:, 0], "o", color="C0")
ax.plot(exponents, found[:, 1], "s", color="C1")
ax.text(9, 9.5, "QR", color="C0")
ax.text(0.3, 2, "inverse of\nthe Gram matrix", color="C1")
ax.set_xticks([0, 4, 8, 12, 16], [f"$10^{{{k}}}$" for k in range(0, 17, 4)])
ax.set(xlabel=r"Condition number $\kappa(\Phi)$", ylabel="Correct digits")
ax.set_yticks([0, 4, 8, 12, 16])

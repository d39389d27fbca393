"""Ten handwritten digits, rebuilt from codes of growing length."""

import matplotlib.pyplot as plt
import numpy as np

from snippets.pca import decode, encode, pca

pixels = np.loadtxt("digits.csv", delimiter=",", skiprows=1)[:, :64]
centre, axes, spread = pca(pixels, 64)
originals = pixels[:10]

for count in [1, 2, 3, 5, 8, 13, 21, 34, 64]:
    kept = axes[:, :count]
    rebuilt = decode(encode(originals, centre, kept), centre, kept)
    tiles = np.stack([originals, rebuilt]).reshape(2, 10, 8, 8)
    tiles = np.pad(tiles, [(0, 0), (0, 0), (1, 1), (0, 1)])
    share = spread[:count].sum() / spread.sum()

    label = f"{count} of 64 components"
    fig, ax = plt.subplots(num=label, figsize=(5.8, 1.9))
    ax.imshow(np.block([list(row) for row in tiles]), vmin=0, vmax=16)
    ax.set_title("Originals")
    ax.set_xlabel(f"Rebuilt, with {share:.0%} of the variance")
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
plt.figure("8 of 64 components")

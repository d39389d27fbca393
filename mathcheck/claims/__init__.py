"""LaTeX to verdict. This file imports nothing, so that `verdict` loads without NumPy."""

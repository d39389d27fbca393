"""Finds the code and maths of a page, with file and line. Knows nothing of their meaning."""

"""Runs the code and tests the formulas of a Markdown book."""

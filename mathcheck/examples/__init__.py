"""Runs a page's code, compares what it prints and collects what it draws."""

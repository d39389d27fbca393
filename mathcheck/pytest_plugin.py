"""The pytest adapter."""

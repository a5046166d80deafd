"""Measurements against the targets in the manual. Run each as `python -m benchmarks.NAME`."""

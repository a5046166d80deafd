"""Every feature, timed through each interface that offers it: `python -m benchmarks.timings [PART…]`."""

"""The types of the coach's results. Their keys are public JSON keys.

The server imports these modules at start-up to generate OpenAPI, so they must not import NumPy, Numba or
the engine's kernels. Commands import them too, so only `summaries` and `statistics` import Pydantic.
"""

"""The differences between two moves that grading and explanations treat as significant."""

DECISIVE_PROBABILITY = 0.05
"""A difference in win probability that a difference of about one point cannot account for."""
COSTLY_PROBABILITY = 0.015
"""The minimum loss in win probability of a costly move."""
NEGLIGIBLE_PROBABILITY = COSTLY_PROBABILITY / 4
"""Moves whose win probabilities differ by less than this may be reported as about equal."""

COSTLY_POINTS = 1.0
"""The minimum loss in points of a costly move. It matters when no move changes the win probability much."""
NEGLIGIBLE_POINTS = COSTLY_POINTS / 4
EQUIVALENT_POINTS = 0.05
"""A move with a negligible loss is graded best if its average is within this of Hard's move."""

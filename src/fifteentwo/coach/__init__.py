"""Hints, verdicts on moves, game reviews, statistics, drills and the calculator."""

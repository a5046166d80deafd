"""Fifteen Two: play and learn cribbage."""

"""Generation of the arrays in `tables.npz`. No game imports this package."""

"""Players, invitations and running games: check, let the computer answer, commit, and then tell."""

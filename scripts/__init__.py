"""Development tools. The shell scripts beside this file are the entry points."""

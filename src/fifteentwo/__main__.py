"""`python -m fifteentwo` is the `fifteentwo` command."""

import sys

from fifteentwo.cli import main

if __name__ == "__main__":
    sys.exit(main())

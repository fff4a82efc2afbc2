"""`python -m paccheck` is the `pacspec` command."""

import sys

from paccheck.cli import main

if __name__ == "__main__":
    sys.exit(main())

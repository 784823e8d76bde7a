"""Where the bundled program starts."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()  # A worker is this same program, and ends in here.
    from game.cli.main import main

    sys.exit(main())

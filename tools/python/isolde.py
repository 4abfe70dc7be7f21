#!/usr/bin/env python3
"""`isolde.py FILE CLASS` is `python3 -m isolde engine FILE CLASS`, with nothing to install.

`import isolde` finds the package beside this file, and never this file.
"""

import sys

from isolde.__main__ import main

if __name__ == "__main__":
    sys.exit(main(["engine", *sys.argv[1:]]))

"""Run svmgui from a checkout: `python main.py`."""

import sys

from svmgui.cli import main

if __name__ == "__main__":
    sys.exit(main())

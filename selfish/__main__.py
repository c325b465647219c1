import sys
from pathlib import Path

from selfish.cli import main

if __name__ == "__main__":
    # `python -m` imports from the current folder first, where a user may have an `engine.py`.
    sys.path.insert(0, str(Path(__file__).parents[1]))
    main(prog_name="selfish")

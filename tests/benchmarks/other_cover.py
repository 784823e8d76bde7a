"""Counts exact covers with xcover. It runs in that venv, where the game is not installed.

Each line of input is a problem's options, as JSON, and is answered with the count and its seconds.
"""

import json
import sys
from time import process_time

from xcover import covers

sum(1 for _ in covers([[1], [2]]))  # Its compiling is not counted.
for line in sys.stdin:
    options, start = json.loads(line), process_time()
    print(sum(1 for _ in covers(options)), process_time() - start, flush=True)

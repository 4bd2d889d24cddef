import os
from pathlib import Path

# The other tests' tables, so that none is built twice or left in the user's cache.
os.environ.setdefault("HUARONG_CACHE", str(Path(__file__).parents[2] / "target" / "tmp" / "tables"))

"""Play, solve and understand sliding puzzles and mazes.

>>> import huarong as hr
>>> hr.tiles.solve([[2, 8, 3], [1, 6, 4], [7, 0, 5]], goal="spiral").moves
['U', 'U', 'L', 'D', 'R']

Cells are `(row, column)` and sizes are `shape=(rows, columns)`, as in NumPy. Options are keywords with the
command line's names: `Options` lists those that every search takes.
"""

from . import blocks, graph, maze, tiles
from ._audit import Audit, Inconsistency, Layer, Overestimate
from ._comparison import Comparison, Mean, Row, Sample
from ._errors import Error, LimitError
from ._game import Game, Hint, Mistake, Review
from ._grade import CountCheck, Grade, Mark, Match, Score
from ._native import VERSION as __version__
from ._options import Limits, Options
from ._problem import Problem, search
from ._progress import Progress
from ._puzzle import Puzzle
from ._report import homework, report
from ._result import Result, Stats
from ._trace import Child, Node, Step, Trace

__all__ = [
    "Audit",
    "Child",
    "CountCheck",
    "Comparison",
    "Error",
    "Game",
    "Grade",
    "Hint",
    "Inconsistency",
    "Layer",
    "LimitError",
    "Limits",
    "Mark",
    "Match",
    "Mean",
    "Mistake",
    "Node",
    "Options",
    "Overestimate",
    "Problem",
    "Progress",
    "Puzzle",
    "Result",
    "Review",
    "Row",
    "Sample",
    "Score",
    "Stats",
    "Step",
    "Trace",
    "__version__",
    "blocks",
    "graph",
    "homework",
    "maze",
    "report",
    "search",
    "tiles",
]

"""The longest walk that uses no edge twice.

A set of edges can be walked when it is connected and at most two of its junctions have an odd number of them, so the
search is for the largest such set. That is NP-hard, but paving is flat and narrow:

- `blocks` cuts the graph at its bridges, which a walk crosses at most once;
- `plan` orders the junctions of a block so that few are half-decided at any time;
- `outlook` works out the most that each half-decided state could still gain if the walk might fall into pieces;
- `sweep` decides the edges in that order, dropping every state whose outlook cannot beat the best walk so far.
"""

from scorer.rules.trail.blocks import Trail, longest_trail
from scorer.rules.trail.plan import Edge, Junction, adjacency

__all__ = ["Edge", "Junction", "Trail", "adjacency", "longest_trail"]

"""A turn of a roguelike: a door is shut, orcs hunt the player, and a goblin runs away."""

import numpy as np

import huarong as hr

LEVEL = """\
################
#......#.......#
#......#.......#
#..............#
#......#...#####
#......#...#...#
################"""
# Fleeing to a far place is worth passing the player for, if that place is this much farther.
COWARDICE = 1.2

walls = np.array([list(row) for row in LEVEL.splitlines()]) == "#"
dungeon = hr.maze.Grid.from_walls(walls, diagonals="always", diagonal_cost=1)
dungeon[1:3, 9:12] = 3  # A pool is slow to wade through.
player, goblin = (3, 5), (3, 8)
orcs = np.array([(1, 1), (1, 14), (5, 9)])

# The player clicks on a sealed vault, and walks as near to it as can be.
walk = dungeon.solve(player, (5, 13), closest=True)
if walk.states:
    print("The player gets as far as", walk.states[-1])

# Orcs that are within six moves smell the player, and each takes a step.
orcs += dungeon.flow(player, max_cost=6)[tuple(orcs.T)]
print("The orcs are at", orcs.tolist())

# For fleeing, every cell is a goal, and one that is farther from the player is worth more.
distances = dungeon.field(player)
is_reached = np.isfinite(distances)
escape = dungeon.flow(np.argwhere(is_reached), values=-COWARDICE * distances[is_reached])
print("The goblin runs to", (goblin + escape[goblin]).tolist())

dungeon[3, 7] = 0
print("With the door shut, the orcs' ways cost", dungeon.solve_many(orcs, player).costs.tolist())

"""A player of your own, on the link test alone. It always takes the pair with the shortest path."""

from itertools import combinations

import autoplayer

rules = autoplayer.Rules(shift=autoplayer.Shift.DOWN)
board = autoplayer.Board.of([[1, 2, 2, 1], [3, 4, 3, 4]])

while links := [path for pair in combinations(board.tiles(), 2) if (path := autoplayer.link(board, pair, rules))]:
    shortest = min(links, key=lambda path: path.length)
    print(" -> ".join(f"({cell.row}, {cell.col})" for cell in shortest.points))
    board = autoplayer.apply(board, (shortest.start, shortest.end), rules)

print("Won" if board.cleared else "Stuck")

"""The game itself, with no pixels and no I/O.

cell      a place on the board, empty or holding a tile or an obstacle
kind      the number of a tile's picture, from 1
group     different kinds that match each other
link      a path of at most three straight segments through empty cells
lane      the ring of empty cells around the board, which a link may use in most games
shift     how tiles close the gaps after each pair
"""

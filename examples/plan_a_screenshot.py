"""Print where to click to win the board in a screenshot: python plan_a_screenshot.py game.png"""

import sys

import autoplayer

reading = autoplayer.read(sys.argv[1])
if reading is None or not reading.confident:
    sys.exit("No board could be read beyond doubt.")

plan = autoplayer.solve(reading.board, autoplayer.Rules(groups=reading.groups))
for move in plan.moves:
    print(*(round(side) for cell in move for side in reading.lattice.centre(cell)))
sys.exit(plan.reason)

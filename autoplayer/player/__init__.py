"""The player. To follow one move, read these five in turn:

loop       look, decide, act. `session` runs it for one board after another.
policy     chooses the next action, with the pair from `choosing`
belief     the board, and the pairs that are clicked but not yet seen to go; each look updates it
changes    what the game may have done, and which of those explains the picture. A pair is confirmed here.
knowledge  the belief, and what each change teaches: `learning` for this board, `profile` for the whole game

Before the first move comes `finding`, and after the last `levels`.
"""

"""The steps that find a board in typed text. `game.text` runs them in order, and docs/solving.md states their rules.

name      what a cell is called in the text: a tile's word, number or character, or a mark
mark      the name of an empty cell or an obstacle
pair up   every tile's name stands an even number of times, which tells a board from the text around it
"""

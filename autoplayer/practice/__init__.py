"""Our own small game: what `demo` shows and what the tests play.

settings   everything that makes one game differ from another, faults included
engine     the game as a state machine, driven by time and the pointer
view       the engine's state as a frame
window     the game in a real window
simulated  the game on a desktop in memory, on virtual time
"""

"""Windows and macOS, simulated at the level of their own libraries. The real mss, pyautogui and PyGetWindow run on top.

What the systems do is taken from their documentation and from those libraries' source, not from a run.
"""

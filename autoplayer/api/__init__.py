"""What programs call, the window among them. docs/api.md shows it at work.

OpenCV and the desktop's libraries are imported on use, so that `import autoplayer` is quick and needs no display.
"""

"""The real screen, mouse and windows. The only package that imports mss or pyautogui."""

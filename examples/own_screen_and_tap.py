"""Play through your own screenshot and tap, tell of each pair, and stop from another thread after a minute."""

import threading

import mss
import pyautogui

import autoplayer


def tell(event: autoplayer.Event) -> None:
    if event.kind is autoplayer.EventKind.PAIR and event.link:
        print(event.link.start, event.link.end)


controls = autoplayer.Controls()
alarm = threading.Timer(60, controls.stop)
alarm.start()
with mss.MSS() as capture:
    result = autoplayer.play(
        screen=lambda: capture.grab(capture.monitors[1]), tap=pyautogui.click, on_event=tell, controls=controls
    )
alarm.cancel()
print(result.outcome)

"""The real window in a process of its own, driven with a real mouse. It tells a test where its widgets are."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tests.support.display import require, running, wait_for
from tests.support.real_games import xdotool

ROOT = Path(__file__).parents[2]


class Window:
    def __init__(self, process):
        self._process = process

    def _ask(self, question):
        print(json.dumps(question), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def widgets(self):
        return self._ask(None)["widgets"]

    def place(self):
        return self._ask(None)["place"]

    def says(self, words):
        return any(words in widget["text"] for widget in self.widgets())

    def await_words(self, words):
        try:
            wait_for(lambda: self.says(words), repr(words))
        except AssertionError as error:
            error.add_note(f"The window says {[widget['text'] for widget in self.widgets()]}")
            raise

    def cut_off(self):
        return [widget["text"] for widget in self.widgets() if widget["cut"]]

    def click(self, text):
        def place():
            return next((each["centre"] for each in self.widgets() if each["text"] == text and each["enabled"]), None)

        self._click_once_still(place, repr(text))

    def click_cell(self, row, col):
        """Of the board that is being corrected."""
        self._click_once_still(lambda: self._ask({"cell": [row, col]}), "the board")

    def click_in_picture(self, x, y):
        """At a pixel of the game's window, in the picture of it."""
        self._click_once_still(lambda: self._ask({"pixel": [x, y]}), "the picture")

    def drop(self, path):
        self._ask({"drop": str(path)})

    def _click_once_still(self, place, what):
        """The window may be stepping aside, and the bot may take the mouse back before it sees that it has moved."""
        while True:
            point = wait_for(place, what)
            xdotool("mousemove", *point, "sleep", 0.15)
            pointer = [int(part[2:]) for part in xdotool("getmouselocation").split()[:2]]
            if place() == point == pointer:
                xdotool("click", 1)
                return


@contextmanager
def app_window():
    require("xdotool")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
    with running(sys.executable, "-m", "tests.support.app", **pipes) as process:
        yield Window(process)


def _described(widget):
    for child in filter(lambda each: each.winfo_viewable(), widget.winfo_children()):
        if "text" in child.keys():  # noqa: SIM118
            yield {
                "text": str(child["text"]),
                "centre": [
                    child.winfo_rootx() + child.winfo_width() // 2,
                    child.winfo_rooty() + child.winfo_height() // 2,
                ],
                "enabled": not hasattr(child, "instate") or not child.instate(["disabled"]),
                "cut": child.winfo_width() < child.winfo_reqwidth() or child.winfo_height() < child.winfo_reqheight(),
            }
        for item in child.find_all() if child.winfo_class() == "Canvas" else ():
            if child.type(item) == "text":
                cut = child.bbox(item)[1] < 0
                yield {"text": child.itemcget(item, "text"), "centre": None, "enabled": False, "cut": cut}
        yield from _described(child)


def _answer(app, question):
    from autoplayer import Cell

    root, page = app.shell.root, app.shell.page
    if question is None:
        return {"widgets": list(_described(root)), "place": app.shell.place}
    if "drop" in question:  # As the drag-and-drop library calls the binding.
        names = root.tk.call("list", root.tk.call("format", "%s", [question["drop"]]))
        script = root.tk.call("bind", root, "<<Drop>>")
        return str(root.tk.call(script.split()[0], *names))
    if not (hasattr(page, "_shown" if "cell" in question else "_scale") and page.winfo_viewable()):
        return None
    if "cell" in question:
        x, y = page._shown.lattice.centre(Cell(*question["cell"]))
    else:
        x, y = (side * page._scale for side in question["pixel"])
    picture = page._picture
    return [round(picture.winfo_rootx() + picture.corner[0] + x), round(picture.winfo_rooty() + picture.corner[1] + y)]


def _serve():
    from autoplayer import language
    from autoplayer.app import open_app
    from autoplayer.files import data_folder

    language.use(language.preferred(data_folder()))
    app = open_app()

    def answer(question):
        print(json.dumps(_answer(app, question)), file=sys.__stdout__, flush=True)  # Xlib's noise is redirected.

    def listen():
        for question in map(json.loads, sys.stdin):
            app.shell.post(app.shell.root, partial(answer, question))
        app.shell.post(app.shell.root, app.shell.root.quit)

    threading.Thread(target=listen, daemon=True).start()
    app.run()


if __name__ == "__main__":
    _serve()

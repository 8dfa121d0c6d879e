"""The rows in which the user says how long and how fast to play."""

import tkinter

import ttkbootstrap as ttk

from autoplayer.app.choices import Choices, Length
from autoplayer.app.widgets import GAP, Page
from autoplayer.language import _

_MOST_LEVELS = 999


def add_length(page: Page, choices: Choices) -> None:
    row, length, levels = (
        page.row(),
        tkinter.StringVar(page, choices.length),
        tkinter.StringVar(page, str(choices.levels)),
    )

    def changed() -> None:
        choices.length = Length(length.get())
        choices.levels = max(int(levels.get() or 1), 1)

    def levels_changed(*_arguments: object) -> None:
        length.set(Length.LEVELS)
        changed()

    def is_a_count(text: str) -> bool:
        return not text or (text.isdecimal() and int(text) <= _MOST_LEVELS)

    names = {Length.TO_THE_END: _("To the end"), Length.ONE_BOARD: _("One board"), Length.LEVELS: _("Levels:")}
    for value, name in names.items():
        ttk.Radiobutton(row, text=name, value=value, variable=length, command=changed).pack(
            side="left", expand=True, anchor="w"
        )
    box = ttk.Spinbox(row, from_=1, to=_MOST_LEVELS, width=3, textvariable=levels)
    box["validate"], box["validatecommand"] = "key", f"{page.register(is_a_count)} %P"
    box.pack(side="left")
    levels.trace_add("write", levels_changed)


def add_speed(page: Page, choices: Choices) -> ttk.Frame:
    """It acts at once on a game in play."""

    def moved(value: str) -> None:
        choices.speed = float(value)
        page.shell.controls.pace_seconds = choices.pace_seconds

    row = page.row()
    ttk.Label(row, text=_("Slow")).pack(side="left")
    slider = ttk.Scale(row, value=choices.speed, command=moved)
    slider.pack(side="left", fill="x", expand=True, padx=page.shell.px(GAP))
    for key, step in (("<Left>", -0.1), ("<Right>", 0.1)):  # Tk's own step is the whole range.
        slider.bind(key, f"%W set [expr {{[%W get] + {step}}}]; break")
    ttk.Label(row, text=_("Fast")).pack(side="left")
    return row


def add_hints(page: Page, choices: Choices) -> None:
    hints = tkinter.BooleanVar(page, choices.hints)
    switch = ttk.Checkbutton(
        page.row(), text=_("Show hints, and do not click"), variable=hints, bootstyle="round toggle"
    )
    switch.configure(command=lambda: setattr(choices, "hints", hints.get()))
    switch.pack(side="left")

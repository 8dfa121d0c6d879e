"""The pages that only tell something: how a run ended, an error, the self-test."""

import webbrowser
from typing import TYPE_CHECKING

from autoplayer import Outcome, Result
from autoplayer.app.widgets import Page, as_sentence, without_flags
from autoplayer.language import _

if TYPE_CHECKING:
    from autoplayer.app.navigation import App

_READING_WIDTH = 420


def result_page(app: "App", result: Result) -> None:
    page, done = Page(app.shell), _is_done(app, result)
    heading, advice = _verdict(result, done=done)
    page.text(heading, heading=True, style="success" if done else "default")
    facts = _("Levels won: {won}. Pairs: {pairs}. Time: {minutes}:{seconds:02}.")
    minutes, seconds = divmod(round(result.seconds), 60)
    page.text(facts.format(won=result.games, pairs=result.pairs, minutes=minutes, seconds=seconds))
    if advice:
        page.text(advice)
        page.text(as_sentence(without_flags(result.reason or "")), style="secondary")
    if not result.game_ended:
        row = page.row()
        page.button(row, _("Show it a button"), app.show_a_button)
        page.button(row, _("Go on"), app.start)
    page.button(page.row(), _("Back"), app.home, "primary").focus_set()
    if report := result.report:
        page.button(page.row(), _("Open the report"), lambda: webbrowser.open(report.resolve().as_uri()), "link")


def _is_done(app: "App", result: Result) -> bool:
    return result.outcome is Outcome.CLEARED and (result.game_ended or app.choices.games is not None)


def _verdict(result: Result, *, done: bool) -> tuple[str, str]:
    if done:
        return _("The whole game is won") if result.game_ended else _("Won"), ""
    if result.outcome is Outcome.STOPPED:
        return _("Stopped"), ""
    if result.outcome is Outcome.STUCK:
        return _("It is stuck"), _(
            "If a button would help, show it that button. If it misreads tiles, go back and correct them."
        )
    return _("No further board came"), _("If the game waits for a button, show it that button once.")


def message_page(app: "App", heading: str, text: str, *, may_go_on: bool = False) -> None:
    page = Page(app.shell)
    page.text(heading, heading=True)
    page.text(text)
    row = page.row()
    first = page.button(row, _("Back"), app.home, "default" if may_go_on else "primary")
    (page.button(row, _("Go on"), app.start, "primary") if may_go_on else first).focus_set()


def findings_page(app: "App", findings: list[tuple[str, bool, str]]) -> None:
    page, ready = Page(app.shell, _READING_WIDTH), all(passed for _subject, passed, _detail in findings)
    page.text(_("Ready to play") if ready else _("Something is in the way"), heading=True)
    for subject, passed, detail in findings:
        page.text(f"{'✓' if passed else '✗'} {subject}: {detail}", style="default" if passed else "danger")
    page.button(page.row(), _("Back"), app.home, "primary").focus_set()

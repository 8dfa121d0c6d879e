"""Following a game that someone else plays."""

from dataclasses import dataclass

from autoplayer.devices import Clock, Frame, Screen
from autoplayer.game.board import Board
from autoplayer.game.link import Link, find_link
from autoplayer.game.rules import Rules, odd_families
from autoplayer.game.shift import Shift
from autoplayer.geometry import Region
from autoplayer.language import _
from autoplayer.player.finding.capture import BoardCapture, SteadyScreen
from autoplayer.player.finding.finder import BOARDS_IN_SIGHT, Finder, Opening
from autoplayer.player.finding.relocation import find_again
from autoplayer.player.knowledge import Knowledge
from autoplayer.player.learning.groups import as_pictures
from autoplayer.player.learning.obstacles import walled
from autoplayer.player.options import Options
from autoplayer.player.probation import Probation
from autoplayer.player.profile import Profile
from autoplayer.solver import Plan, Verdict, solve
from autoplayer.vision.reading import Reading

_SEARCH_EVERY_SECONDS = 1.0
_PLAN_SECONDS = 1.5


@dataclass(frozen=True, eq=False)
class Scene:
    frame: Frame
    reading: Reading
    area: Region


@dataclass(frozen=True)
class Advice:
    text: str
    scene: Scene | None = None
    link: Link | None = None
    lost: bool = False
    cleared: bool = False


def looking() -> Advice:
    return Advice(_("Looking for a board..."))


def cleared() -> Advice:
    return Advice(_("Cleared. Waiting for the next board..."), cleared=True)


@dataclass
class _Game:
    opening: Opening
    capture: BoardCapture
    known: Knowledge
    advised: Board | None = None
    plan: Plan | None = None


class Adviser:
    """Keeps the player's own belief, with no clicks to explain what the board does."""

    def __init__(self, screen: Screen, clock: Clock, options: Options) -> None:
        self._screen, self._clock, self._options = SteadyScreen(screen), clock, options
        self._finder = Finder(self._screen, options)
        self._game: _Game | None = None
        self._advice = looking()
        self._search_at = clock.now()

    def advise(self) -> Advice:
        """Look once. An equal object comes back for as long as the advice holds."""
        game, now = self._game, self._clock.now()
        if game and (confirmed := game.known.looked(view := game.capture.look(), now)):
            game.capture.learn_ground(view, confirmed.board)
        if game and game.known.belief.best and not game.known.belief.board.cleared:
            self._search_at = now + _SEARCH_EVERY_SECONDS
            if game.known.belief.is_settled and (game.known.belief.board != game.advised or not self._advice.scene):
                self._follow(game)
        elif now >= self._search_at:
            ended = game is not None and len(game.known.belief.board.tiles()) <= 2
            self._advice = cleared() if ended else looking()
            self._search()
            self._search_at = self._clock.now() + _SEARCH_EVERY_SECONDS
        return self._advice

    def _search(self) -> None:
        game, options = self._game, self._options
        if game and (capture := find_again(self._finder, game.opening.sighting, game.capture, game.known)):
            game.capture = capture
            return
        chosen = options.chosen and options.chosen.area
        for sighting in self._finder.sightings(most=BOARDS_IN_SIGHT if chosen else 1):
            if chosen and not game and not sighting.area.overlap(chosen):
                continue
            if sighting.playable and (opening := sighting.open(self._screen)).still_shows():
                likely = game.known.rules.likely if game else options.likely
                rules = opening.rule_beliefs(likely, options, _say_nothing)
                profile = Profile(others_play=True)
                known = Knowledge(opening, rules, profile, Probation(passed=True), self._clock.now(), _say_nothing)
                self._game = _Game(opening, opening.capture, known)
                return
        if game is None and self._finder.misfit:
            raise self._finder.misfit

    def _follow(self, game: _Game) -> None:
        known = game.known
        board = game.advised = known.belief.board
        rules, *doubts = known.rules.rule_sets(board)
        no_lane = [other for other in doubts if other.lane != rules.lane][:1]
        previous = game.plan.moves[1:] if game.plan else ()
        # We cannot click to ask whether a picture is an obstacle, so a plan that leaves it alone comes first.
        suspects = [kind for kind in known.obstacles.suspects if kind in board.counts().keys() - known.obstacles.tiles]
        for supposed in [*(walled(board, kind) for kind in suspects[:1]), board]:
            plan = game.plan = solve(supposed, rules, budget_seconds=_PLAN_SECONDS, doubts=no_lane, previous=previous)
            if plan.verdict is Verdict.SOLVED and plan.moves:
                break
        link = find_link(board, *plan.moves[0], lane=rules.lane) if plan.moves else None
        well_read = game.opening.sighting.reading.confident and not odd_families(board, rules)
        lost = plan.verdict is Verdict.UNSOLVABLE and well_read and rules.groups == known.rules.groups.groups
        text = _words(plan, rules, lost=lost, shift_known=known.rules.shifts.known is not None)
        scene = Scene(known.belief.view.frame, Reading(as_pictures(board), game.capture.lattice), game.capture.area)
        self._advice = Advice(text, scene, link, lost)


def _say_nothing(_text: str) -> None:
    """The window has room only for the advice."""


def _words(plan: Plan, rules: Rules, *, lost: bool, shift_known: bool) -> str:
    if not plan.moves:
        return _("No pair is left: shuffle or undo.")
    (row, col), (other_row, other_col) = plan.moves[0]
    sentence = _("Take row {row}, column {col} and row {other_row}, column {other_col}.")
    pair = sentence.format(row=row + 1, col=col + 1, other_row=other_row + 1, other_col=other_col + 1)
    if lost and not shift_known and rules.shift is Shift.NONE:
        return _("This board can no longer be won, unless its tiles slide. {pair}").format(pair=pair)
    if lost:
        return _("This board can no longer be won. {pair}").format(pair=pair)
    return pair if plan.verdict is Verdict.SOLVED else _("No win found yet. {pair}").format(pair=pair)

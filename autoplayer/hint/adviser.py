"""Following a game that someone else plays."""

from dataclasses import dataclass
from itertools import combinations

from autoplayer.devices import Clock, Frame, Screen
from autoplayer.game.board import Board, Move
from autoplayer.game.link import Link, find_link
from autoplayer.game.rules import Rules, after, odd_families
from autoplayer.game.shift import Shift
from autoplayer.geometry import Region
from autoplayer.player.account import Accountant
from autoplayer.player.eye import Eye
from autoplayer.player.finder import Finder, Opening
from autoplayer.player.knowledge import Knowledge, walled
from autoplayer.player.ledger import Ledger, compare
from autoplayer.player.options import Options
from autoplayer.player.relocation import find_again
from autoplayer.solver import Plan, Verdict, solve
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.tracker import View

_STEADY_SECONDS = 0.25
_SEARCH_EVERY_SECONDS = 1.0
_PLAN_SECONDS = 1.5


@dataclass(frozen=True, eq=False)
class Scene:
    frame: Frame
    lattice: Lattice
    area: Region


@dataclass(frozen=True, eq=False)
class Advice:
    text: str
    scene: Scene | None = None
    link: Link | None = None
    lost: bool = False


LOOKING = Advice("Looking for a board...")
CLEARED = Advice("Cleared. Waiting for the next board...")


@dataclass
class _Game:
    opening: Opening
    eye: Eye
    board: Board
    knowledge: Knowledge
    suspects: list[int]
    plan: Plan | None = None


class Adviser:
    def __init__(self, screen: Screen, clock: Clock, options: Options) -> None:
        self._screen, self._clock, self._options = screen, clock, options
        self._finder = Finder(screen, options)
        self._game: _Game | None = None
        self._advice = LOOKING
        self._candidate: Board | None = None
        self._changed_at = clock.now()
        self._search_at = clock.now()

    def advise(self) -> Advice:
        """Look once. The same object comes back for as long as the advice holds."""
        game, now = self._game, self._clock.now()
        view = game.eye.look() if game else None
        board = self._seen(game, view) if game and view else None
        if board != self._candidate:
            self._candidate, self._changed_at = board, now
        if game and view and board:
            self._search_at = now + _SEARCH_EVERY_SECONDS
            if (board != game.board or not self._advice.scene) and now - self._changed_at >= _STEADY_SECONDS:
                self._follow(game, board, view)
        elif now >= self._search_at:
            self._advice = CLEARED if self._advice is CLEARED or (game and len(game.board.tiles()) == 2) else LOOKING
            self._search()
            self._search_at = self._clock.now() + _SEARCH_EVERY_SECONDS
        return self._advice

    def _seen(self, game: _Game, view: View) -> Board | None:
        wrong, hidden = compare(view, game.board)
        if not wrong.any() and hidden.sum() < 2:  # One may be the person's selection.
            return game.board
        account = self._accountant(game).rearranged(view, fewer_allowed=True)
        return account.board if account else None

    @staticmethod
    def _accountant(game: _Game) -> Accountant:
        return Accountant(Ledger(game.board), game.knowledge.kinship.groups, ())

    def _search(self) -> None:
        game = self._game
        if game:
            eye = find_again(self._finder, game.opening.sighting, game.eye, self._accountant(game), fewer_allowed=True)
            if eye:
                game.eye = eye
                return
        for sighting in self._finder.sightings():
            if sighting.playable and (opening := sighting.open(self._screen)).still_shows():
                options, kinship = self._options, opening.kinship()
                likely = game.knowledge.likely if game else options.likely
                knowledge = Knowledge(likely, kinship, lambda _: None, lane=options.lane, shift=options.shift)
                self._game = _Game(opening, opening.eye, opening.board, knowledge, opening.obstacle_suspects())
                return
        if game is None and self._finder.misfit:
            raise self._finder.misfit

    def _follow(self, game: _Game, board: Board, view: View) -> None:
        _learn(game.knowledge, game.board, board)
        game.board = board
        rules, *doubts = game.knowledge.rule_sets(board)
        no_lane = [other for other in doubts if other.lane != rules.lane][:1]
        previous = game.plan.moves[1:] if game.plan else ()
        # We cannot click to ask whether a picture is an obstacle, so a plan that leaves it alone comes first.
        suspects = [kind for kind in game.suspects if kind not in game.knowledge.proven and kind in board.counts()]
        for supposed in [*(walled(board, kind) for kind in suspects[:1]), board]:
            plan = game.plan = solve(supposed, rules, budget_seconds=_PLAN_SECONDS, doubts=no_lane, previous=previous)
            if plan.verdict is Verdict.SOLVED and plan.moves:
                break
        link = find_link(board, *plan.moves[0], lane=rules.lane) if plan.moves else None
        well_read = game.opening.sighting.reading.confident and not odd_families(board, rules)
        lost = plan.verdict is Verdict.UNSOLVABLE and well_read and rules.groups == game.knowledge.kinship.groups
        text = _words(plan, rules, lost=lost, shift_known=game.knowledge.shift is not None)
        self._advice = Advice(text, Scene(view.frame, game.eye.lattice, game.eye.area), link, lost)


def _learn(knowledge: Knowledge, before: Board, now: Board) -> None:
    """If one pair leads from one board to the other, learn the rules from it."""
    gone = before.counts() - now.counts()
    if gone.total() != 2:
        return
    cells = [cell for cell, kind in before.tiles().items() if kind in gone]
    moves = [Move(*pair) for pair in combinations(cells, 2) if find_link(before, *pair)]
    fits = [(move, shift) for move in moves for shift in Shift if after(before, move, Rules(shift=shift)) == now]
    if fits:
        knowledge.saw_shifts(list(dict.fromkeys(shift for _, shift in fits)))
        knowledge.taken(before, fits[0][0])
    if len({move for move, _ in fits}) == 1:
        knowledge.accepted(before, fits[0][0])


def _words(plan: Plan, rules: Rules, *, lost: bool, shift_known: bool) -> str:
    if not plan.moves:
        return "No pair is left: shuffle or undo."
    first, second = plan.moves[0]
    pair = f"Take row {first.row + 1}, column {first.col + 1} and row {second.row + 1}, column {second.col + 1}."
    if lost:
        proviso = "" if shift_known or rules.shift is not Shift.NONE else ", unless its tiles slide"
        return f"This board can no longer be won{proviso}. {pair}"
    return pair if plan.verdict is Verdict.SOLVED else f"No win found yet. {pair}"

"""One board in play: the selection, and the pairs that are taken or refused. It knows no time and no pixels."""

from collections.abc import Iterable
from random import Random

from autoplayer.game.board import EMPTY, OBSTACLE, Cell, Move
from autoplayer.game.link import Link, find_link
from autoplayer.game.rules import Rules, after, legal_moves
from autoplayer.game.shift import Shift
from autoplayer.practice.deal import deal, numbered, shuffle
from autoplayer.practice.settings import BACK, GROUPS, KINDS, PARTNERS, Fault, Selection, Settings
from autoplayer.practice.slides import slide


class Level:
    def __init__(self, settings: Settings, number: int) -> None:
        self.number = number
        self._selection, self._partners = settings.selection, settings.partners
        # Its own generator, so that neither faults nor the way that earlier levels went change a deal.
        self._random = Random(f"deal {settings.seed} {number}")
        shifts = list(Shift)
        steps = number - 1 if settings.changing_shift else 0
        shift = shifts[(shifts.index(settings.shift) + steps) % len(shifts)]
        odd_slide = settings.slide and slide(settings.slide, settings.rows, settings.cols)
        self.rules = Rules(
            settings.lane, odd_slide or shift, PARTNERS if settings.partners else GROUPS[: settings.groups]
        )
        self.board, self.solution = deal(settings, self.rules, self._random)
        self.size = len(self.board.tiles()) // 2
        """Pairs in the deal."""
        self.pairs = 0
        self.refused = 0
        self.selected: Cell | None = None
        self.free_pair = self._find_free_pair()
        self.disguises: dict[int, int] = {}
        """Kinds that are drawn with another kind's picture."""

        plain_kinds = [kind for kind in self.board.counts() if kind <= KINDS]
        if Fault.IMPOSTOR in settings.faults and len(plain_kinds) > 1:
            impostor, model = self._random.sample(plain_kinds, 2)
            self.disguises[impostor] = model
        frozen = settings.faults & {Fault.ICE, Fault.FACE_DOWN} and plain_kinds
        self.frozen = self._random.choice(plain_kinds) if frozen else None
        """A kind that takes no click for now."""
        self._face_down = Fault.FACE_DOWN in settings.faults
        if Fault.SELECTED_AT_START in settings.faults:
            self.selected = self._random.choice(list(self.board.tiles()))
            if self._selection is Selection.STICKS and self.solution:  # Or only a right click could begin the game.
                self.selected = self.solution[0].first

    @property
    def won(self) -> bool:
        return self.pairs == self.size

    @property
    def stuck(self) -> bool:
        return self.free_pair is None and not self.won

    def picture(self, kind: int) -> int:
        return BACK if self._face_down and kind == self.frozen else self.disguises.get(kind, kind)

    def choose(self, cell: Cell, in_the_way: Iterable[Cell] = ()) -> Link | None:
        """Click a cell. When that completes a legal pair, give its link, for the caller to `take`."""
        first = self.selected
        if self.board[cell] <= EMPTY or self.board[cell] == self.frozen:
            return None
        if first is None or first == cell:
            self.selected = cell if first is None or self._selection is Selection.STICKS else None
            return None
        twins = self._match(Move(first, cell))
        board = self.board.with_cells({other: OBSTACLE for other in in_the_way if self.board[other] == EMPTY})
        if twins and (link := find_link(board, first, cell, lane=self.rules.lane)):
            return link
        self.refused += 1
        if self._selection is Selection.FOLLOWS:
            self.selected = cell
        elif self._selection is Selection.CLEARS and not twins:
            self.selected = None
        return None

    def cancel(self) -> None:
        """Click the board with the secondary button."""
        if self._selection is Selection.STICKS:
            self.selected = None

    def take(self, move: Move) -> dict[Cell, Cell]:
        """Clear a pair, and tell where each tile that slid has come from."""
        slid = {}
        if self.rules.shift is not Shift.NONE:
            blanks, origins = numbered(self.board)
            ends = after(blanks, move, self.rules).tiles()
            slid = {cell: origins[number] for cell, number in ends.items() if origins[number] != cell}
        self.board = after(self.board, move, self.rules)
        self.pairs += 1
        self.selected = None
        self.free_pair = self._find_free_pair()
        return slid

    def shuffle(self) -> None:
        self.board, self.solution = shuffle(self.board, self.rules, self._random)
        self.selected = None
        self.free_pair = self._find_free_pair()

    def _find_free_pair(self) -> Move | None:
        return next(filter(self._match, legal_moves(self.board, self.rules)), None)

    def _match(self, move: Move) -> bool:
        first, second = (self.board[cell] for cell in move)
        return self.rules.family(first) == self.rules.family(second) and not (self._partners and first == second)

"""The belief about one board, and what each look and each click teaches. It reads no screen and no clock."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

from autoplayer.game.board import EMPTY, Board, Cell, Move
from autoplayer.game.link import is_linked
from autoplayer.language import _
from autoplayer.player.attempts import Attempts
from autoplayer.player.belief import Belief
from autoplayer.player.changes import Change, Hypothesis, Pair
from autoplayer.player.evidence import is_lit, pictures, tile_count
from autoplayer.player.finding.finder import Opening
from autoplayer.player.learning.groups import as_pictures, picture_of
from autoplayer.player.learning.rule_beliefs import RuleBeliefs, rarities
from autoplayer.player.probation import Probation
from autoplayer.player.profile import LONGEST_BUSY_SECONDS, Highlight, Profile, Purpose
from autoplayer.player.selection import Answer, Click, Selection
from autoplayer.vision.cells import Mask
from autoplayer.vision.tracker import View

_SURE_OF_SILENCE = 0.003
_MOST_HIDDEN_FOR_A_LESSON = 2  # With more, a dialog may have taken the click.
_MOST_TILES_THAT_A_CLICK_LIGHTS = 1
_FEW_GAPS = 3
_MOST_REFUSED_HUNCHES = 3  # Rare pictures may only fill up the deal, and refusals can cost lives.
_REFUSALS_BEFORE_SEARCHING = 2
_DESELECTIONS_OF_NO_SELECTION = 6  # A highlight that outlasts every way to drop it is something else.


class Knowledge:
    def __init__(
        self,
        opening: Opening,
        rules: RuleBeliefs,
        profile: Profile,
        probation: Probation,
        now: float,
        say: Callable[[str], None],
    ) -> None:
        self.belief = belief = Belief(opening.board, opening.view, now)
        self.rules, self.profile, self.probation = rules, profile, probation
        self.dealt, self.doubtful = opening.board, opening.sighting.reading.doubtful
        self.obstacles = rules.obstacles
        self.attempts = Attempts(belief.seen_at, belief.seen_at)
        self.intent: Move | None = None
        """The pair that is being clicked."""
        self.taken = self.refused = 0
        self.doubts_first_read = False
        self.explained_at = self.settled_at = self.paired_at = belief.seen_at
        self.covered_seconds = 0.0
        """Since the last pair."""
        self._say = say
        self._last_taken: Pair | None = None
        self._first_gaps: Mask | None = pictures(belief.board) == EMPTY
        self.known_lost = False
        """No order of play wins, however the doubts fall."""

    def looked(self, view: View, now: float) -> Hypothesis | None:
        """Gives the change that this look confirmed."""
        before = self.belief
        if not (self.profile.hovers or before.pairs) and before.selection.shows_hover(view):
            self.profile.hovers = True
        self.belief, confirmed, answer, reacted, changed_at = before.after_look(view, now, self.profile, self.rules)
        for pair in reacted:
            self.profile.reacted(now - pair.clicked_at, pair.haste, pair.open_seconds)
            self.rules.lit_up(pair.before, pair.move)
        if confirmed and confirmed.change is not Change.TAKEN:
            self.rules.lane_lit_up = False
        if self._first_gaps is not None and self.belief.is_settled:
            self._watch_gaps(self._first_gaps)
        if (click := before.selection.awaited) and click.purpose is Purpose.DESELECT_BY_RIGHT_BUTTON:
            earlier = before.selection.before_click or before.view
            opened = self.belief.best is None or (earlier.plain & ~view.plain).sum() > _MOST_TILES_THAT_A_CLICK_LIGHTS
            self.profile.right_click_opens = self.profile.right_click_opens or bool(opened)
        if before.best is None:  # An advert is not the game's silence.
            self.attempts.alive_at = min(self.attempts.alive_at + now - before.seen_at, now)
            self.covered_seconds += now - before.seen_at
        self.explained_at = now if self.belief.best else self.explained_at
        self.settled_at = now if self.belief.is_settled else self.settled_at
        self.probation.check(replace(before, view=view, seen_at=now, best=confirmed), now - self.settled_at)
        match confirmed:
            case Hypothesis(change=Change.TAKEN):
                self._taken(before.pairs[: confirmed.taken], confirmed, changed_at)
            case Hypothesis(change=Change.NOT_TAKEN):
                self._not_taken(before.pairs, confirmed.hidden)
            case Hypothesis(change=Change.REARRANGED):
                self._rearranged(before, confirmed.board)
        if answer:
            self._answered(answer, before.selection)
        return confirmed

    def pointed(self, cell: Cell | None, move: Move | None, now: float) -> None:
        self.belief, self.intent = self.belief.after_pointing(cell, now), move

    def clicked(self, click: Click, now: float) -> None:
        self.probation.presses += 1
        self.attempts.clicked = True
        self.attempts.paired_in_a_row = self.attempts.paired_in_a_row + 1 if click.purpose is Purpose.PAIR else 0
        if click.purpose is Purpose.PAIR:
            self.profile.quickest_pair_seconds = min(self.profile.quickest_pair_seconds, now - self.belief.last_pair_at)
        self.attempts.last_click_was_right = click.purpose is Purpose.DESELECT_BY_RIGHT_BUTTON
        if self.attempts.last_click_was_right:
            if self.profile.right_click_opens is None:
                self.attempts.alive_at, self.profile.right_click_opens = now, False
            self.attempts.failures_at_right_click = self.attempts.failures
        self.belief = self.belief.after_click(click, now, self.rules)
        self.intent = click.move if click.purpose is Purpose.SELECT else None

    def searched(self, now: float) -> None:
        self.attempts.searched_at, self.attempts.refusals_since_search, self.doubts_first_read = now, 0, False

    def start_afresh(self, now: float) -> None:
        """A person had the mouse, or the board is in another place: what we knew of the selection is void."""
        self.belief, self.intent = replace(self.belief, selection=Selection(unsure=True)), None
        self.attempts = Attempts(now, now)
        self.explained_at = self.settled_at = self.paired_at = now

    @property
    def doubts_selection(self) -> bool:
        """A tile that still looked selected after a refusal has not paired either. It may only look so."""
        return self.attempts.paired_in_a_row > 1 and self.probation.passed and bool(self.profile.shows_selection)

    @property
    def menu_may_be_open(self) -> bool:
        """A click beside it closes it. One on it could do anything."""
        profile = self.profile
        return (
            self.attempts.last_click_was_right and bool(profile.right_click_opens) and not profile.right_click_deselects
        )

    @property
    def may_have_thawed(self) -> bool:
        belief = self.belief
        return bool(self.profile.shows_selection) and self.obstacles.may_have_thawed(
            belief.view, belief.board, self.taken
        )

    def reconsider(self, lost: str | None, now: float) -> None:
        """Rare pictures may form a group, and dropped clicks can pass for a rule or for an obstacle."""
        rules, attempts, obstacles = self.rules, self.attempts, self.obstacles
        if lost:
            hopeful = self.profile.refused_hunches < _MOST_REFUSED_HUNCHES
            if not ((hopeful and rules.groups.suspect(rarities(self.dealt))) or rules.doubt_refusals_once()):
                self.known_lost = True
                message = _("This board cannot be won as it stands ({cause}). Taking as many pairs as possible.")
                self._say(message.format(cause=lost))
        elif self.may_have_thawed:
            self.belief = self.belief.corrected(obstacles.doubt(self.belief.view, self.belief.board, self.taken))
        elif obstacles.set_aside:
            obstacles.set_aside = {}
        elif not attempts.reconsidered:
            attempts.reconsidered = True
            rules.forget_refusals()
        else:
            attempts.stuck_at = now
            self._say(_("No pair is left that can be linked."))

    def _watch_gaps(self, gaps: Mask) -> None:
        """Something in most of the cells that were empty from the start may be the rest of the deal."""
        filled = gaps & (self.belief.view.kinds != EMPTY) & (pictures(self.belief.board) == EMPTY)
        if filled.sum() > max(_FEW_GAPS, gaps.sum() / 3):
            self._first_gaps, self.doubts_first_read = None, True

    def _taken(self, pairs: tuple[Pair, ...], confirmed: Hypothesis, gone_at: float) -> None:
        for pair in pairs:
            last = pair is pairs[-1]
            self.profile.taken(gone_at - pair.clicked_at if last else None, pair.highlight, pair.haste)
            self.rules.taken(pair.before, pair.move)
            self.rules.shifts.saw(pair.before, pair.move, confirmed.board if last else pair.outcomes[0])
        self.profile.dropped(self.attempts.refusals[frozenset(pairs[0].move)])
        self._last_taken = pairs[-1]
        self._scored(len(pairs))

    def _scored(self, pairs: int) -> None:
        self.taken += pairs
        if pairs > 0:
            self.probation.passed, self.paired_at, self.covered_seconds = True, self.belief.seen_at, 0.0
        self.obstacles.time_passed(self.taken)
        self.attempts = Attempts(self.belief.seen_at, self.belief.seen_at)

    def _not_taken(self, pairs: tuple[Pair, ...], hidden: int) -> None:
        pair, attempts, profile = pairs[0], self.attempts, self.profile
        self.refused += len(pairs)
        self.intent, is_first_try = None, not attempts.pair_stayed
        twins = self.rules.groups.match(*(pair.before[cell] for cell in pair.move))  # Else it is no surprise.
        attempts.refusals_since_search, attempts.pair_stayed = attempts.refusals_since_search + twins, True
        self.doubts_first_read |= (
            attempts.refusals_since_search >= _REFUSALS_BEFORE_SEARCHING or not self.probation.passed
        )
        attempts.failures, attempts.failures_in_a_row = attempts.failures + 1, attempts.failures_in_a_row + 1
        if hidden > _MOST_HIDDEN_FOR_A_LESSON or profile.blames_the_link(pair.open_seconds):
            return
        if self.rules.is_sure(pair.before, pair.move) and self.probation.passed:
            lit = is_lit(self.belief.view, pair.move.first, pair.unlit.get(pair.move.first))
            missed = lit and is_first_try and not pair.haste.pipelined
            if (missed and profile.missed_a_second_click()) or profile.blames_haste(pair.haste, refused=True):
                return
            if profile.hovers and pair.highlight is not Highlight.UNLIT and not (attempts.refusals or lit):
                profile.only_hovered()
        cells = frozenset(pair.move)
        attempts.refusals[cells] += 1
        tries = profile.tries_to_be_sure(self.rules.doubt_allowed(pair.before, pair.move))
        unproven = twins and self.doubts_selection and attempts.refusals[cells] == tries
        if self.probation.passed and attempts.refusals[cells] >= tries + (unproven or not profile.shows_selection):
            board = self.rules.refused(pair.before, pair.move, lit_up=bool(profile.shows_selection))
            self._learned(board)
            if not (twins or self.rules.groups.groups):
                profile.refused_hunches += 1
                if profile.refused_hunches == _MOST_REFUSED_HUNCHES:
                    self.rules.groups.suspect_only_odd_kinds()

    def _rearranged(self, before: Belief, board: Board) -> None:
        gone, pairs = (tile_count(before.board) - tile_count(board) + 1) // 2, before.pairs
        self.intent, self.known_lost = None, self.known_lost and self.attempts.stuck_at is None
        if gone == len(pairs) == 1 and not _stayed(pairs[0], board):
            self.profile.taken(None, pairs[0].highlight, pairs[0].haste)
            self.rules.taken(pairs[0].before, pairs[0].move)
            self._learn_shift(pairs[0].before, pairs[0].move, board)
        elif gone == 0 and not pairs and (late := self._last_taken):  # The tiles slid after the pair had gone.
            self._learn_shift(late.before, late.move, board)
        elif gone == 1 and not pairs and (move := self._pair_between(before.board, board)):
            self.rules.taken(before.board, move)
            self._learn_shift(before.board, move, board)
        elif stayed := [pair for pair in pairs if _stayed(pair, board)]:
            self.refused += len(stayed)
            if not self.profile.blames_the_link(stayed[0].open_seconds):
                self.profile.blames_haste(stayed[0].haste, refused=True)
        elif len(pairs) > 1:  # The tiles may slide in another way, or only later than the next click.
            self.profile.blames_haste(pairs[-1].haste, refused=True)
            self.rules.shifts.doubt()
        self._last_taken = None
        # Two clicks that we never meant as a pair may have been one. A pair that comes back was never taken.
        ours = len(pairs) + (self.attempts.clicked and not pairs)
        self._scored(min(gone, ours) if gone >= 0 else -min(self.taken, int(gone == -1)))

    def _learn_shift(self, before: Board, move: Move, board: Board) -> None:
        unproven = set(as_pictures(board).counts()) - self.obstacles.tiles
        if (obstacle := self.rules.shifts.saw(before, move, board, unproven)) is None:
            return
        if self.profile.shows_selection is False:  # There is no asking.
            self._learned(self.rules.with_obstacle(board, obstacle))
        else:
            self.obstacles.suspects.insert(0, obstacle)

    def _pair_between(self, before: Board, board: Board) -> Move | None:
        """The pair that a person or the game took, if only one can lead from the one board to the other."""
        gone = as_pictures(before).counts() - as_pictures(board).counts()
        cells = [cell for cell, kind in before.tiles().items() if picture_of(kind) in gone]
        moves = (Move(*pair) for pair in combinations(cells, 2) if is_linked(before, *pair))
        fitting = [move for move in moves if self.rules.shifts.explains(before, move, board)]
        return fitting[0] if len(fitting) == 1 else None

    def _answered(self, answer: Answer, before: Selection) -> None:
        attempts, profile, purpose = self.attempts, self.profile, answer.click.purpose
        was_selected = before.cell is not None
        dropped = was_selected and not answer.held_by and (before.is_ours or purpose is not Purpose.SELECT)
        if answer.worked or dropped:
            self.probation.reacted = True
            attempts.alive_at = self.belief.seen_at
        if dropped:
            profile.deselects_by, attempts.deselections = purpose, 0
            profile.right_click_deselects |= purpose is Purpose.DESELECT_BY_RIGHT_BUTTON
        elif answer.held_by and not answer.worked:
            attempts.deselections, self.intent = attempts.deselections + 1, None
            profile.second_click_has_failed |= purpose is Purpose.DESELECT
            if attempts.deselections < _DESELECTIONS_OF_NO_SELECTION:
                attempts.alive_at = self.belief.seen_at
            if attempts.deselections % _DESELECTIONS_OF_NO_SELECTION == 0:
                self.belief = replace(self.belief, selection=self.belief.selection.reset())
        if purpose is Purpose.SELECT and answer.worked:
            self._selected(answer)
        elif purpose is Purpose.SELECT and not was_selected and profile.shows_selection:
            self._ignored(answer)

    def _selected(self, answer: Answer) -> None:
        attempts, picture = self.attempts, picture_of(self.belief.expected[answer.click.cell])
        self.profile.selected(answer.seen_at - answer.clicked_at)
        self.profile.dropped(attempts.unexplained if attempts.ignored.pop(picture, 0) else 0)
        attempts.failures_in_a_row = attempts.unexplained = 0
        self.obstacles.lit.add(picture)

    def _ignored(self, answer: Answer) -> None:
        """A tile that stays unlit is left for later. If that happens again once the game has moved on, it is none."""
        belief, attempts, cell = self.belief, self.attempts, answer.click.cell
        self.intent = None
        if answer.click.move:
            attempts.unexplained += not self.profile.blames_haste(answer.click.haste)
        if answer.click.haste.pipelined:
            return
        attempts.failures, attempts.failures_in_a_row = attempts.failures + 1, attempts.failures_in_a_row + 1
        picture = picture_of(belief.board[cell])
        attempts.ignored[picture] += 1
        after_pair = answer.clicked_at - belief.last_pair_at
        if (
            attempts.ignored[picture] < self.profile.tries_to_be_sure(_SURE_OF_SILENCE)
            or after_pair < LONGEST_BUSY_SECONDS
        ):
            return
        attempts.unexplained = 0
        del attempts.ignored[picture]
        if (
            self.obstacles.stayed_unlit(belief.board, cell, self.taken)
            and belief.best
            and belief.best.hidden <= _MOST_HIDDEN_FOR_A_LESSON
        ):
            self._learned(self.rules.with_obstacle(belief.board, picture))

    def _learned(self, board: Board) -> None:
        self.belief, self.intent = self.belief.corrected(board), None
        self.attempts.refusals.clear()
        self.attempts.alive_at, self.attempts.failures_in_a_row = self.belief.seen_at, 0


def _stayed(pair: Pair, board: Board) -> bool:
    return all(picture_of(board[cell]) == picture_of(pair.before[cell]) for cell in pair.move)

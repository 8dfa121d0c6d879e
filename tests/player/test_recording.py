import errno
import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from autoplayer.cli.main import run
from autoplayer.errors import BadInput
from autoplayer.game.board import Board
from autoplayer.player.recording.log import recording
from autoplayer.player.recording.replay import Deal, Replay
from autoplayer.vision.pictures import load_picture, save_picture
from tests.support.games import assert_won, play, small_game

SCREENSHOTS = Path(__file__).parents[1] / "screenshots"
RECORDINGS = sorted(log.parent for log in SCREENSHOTS.glob("*/events.jsonl"))
FROZEN = SCREENSHOTS / "format-1"


@pytest.fixture
def copy(tmp_path):
    return Path(shutil.copytree(FROZEN, tmp_path / "录像 1"))


def edit_log(folder, change):
    log = folder / "events.jsonl"
    log.write_text(change(log.read_text()), newline="")


@pytest.mark.parametrize("folder", RECORDINGS, ids=lambda folder: folder.name)
def test_every_kept_recording_reads_today_as_it_did_then(folder):
    replay = Replay(folder)
    assert replay.frames > 1
    assert replay.differences == []


def test_the_frozen_sample_of_version_1_opens_whole():
    replay = Replay(FROZEN)
    (deal,) = replay.deals
    assert (deal.board.cols, deal.board.rows, deal.pairs_tried, deal.rules.shift) == (6, 4, 12, "down")
    assert replay.ending == "cleared"
    assert len(list(replay.film())) == replay.frames == 14


def test_a_recording_holds_the_board_and_nothing_else_of_the_desktop(tmp_path, short_game):
    desktop = short_game(faults=["window-resized"])
    window = desktop.window
    with recording(tmp_path, desktop) as recorder:
        assert_won(desktop, play(desktop, recorder))
    sizes = {load_picture(frame).shape[1::-1] for frame in tmp_path.glob("frames/*.png")}
    assert all(width <= window.width and height < window.height for width, height in sizes)
    events = [json.loads(line).get("event") for line in (tmp_path / "events.jsonl").read_text().splitlines()]
    assert (events.count("click"), events.count("moved")) == (desktop.clicks, 1)
    assert Replay(tmp_path).differences == []


def test_a_recording_cut_off_in_mid_line_still_replays(copy, capsys):
    edit_log(copy, lambda text: text[: text.index('"pair"', len(text) // 2)])
    assert run(["replay", str(copy)]) == 0
    assert "cut short" in capsys.readouterr().out


def test_replay_tells_why_the_run_stopped_or_else_what_it_said_last(copy, capsys):
    edit_log(
        copy, lambda text: text.replace('"cleared"', '"stuck"').replace('"reason":null', '"reason":"time ran out"')
    )
    run(["replay", str(copy)])
    assert "The run got stuck.\nWhy it stopped: time ran out.\n" in capsys.readouterr().out
    edit_log(copy, lambda text: text.replace('"event":"end"', '"event":"note","text":"Paused."'))
    run(["replay", str(copy)])
    assert "Its last message was: Paused." in capsys.readouterr().out


def test_a_log_saved_by_a_windows_editor_still_replays(copy):
    (copy / "events.jsonl").write_bytes(
        b"\xef\xbb\xbf" + (FROZEN / "events.jsonl").read_bytes().replace(b"\n", b"\r\n\r\n")
    )
    assert Replay(copy).frames == Replay(FROZEN).frames


def test_replay_names_the_frame_that_reads_differently(copy, capsys):
    frame = load_picture(copy / "frames/000003.png")
    save_picture(copy / "frames/000003.png", frame[:, ::-1].copy())
    assert run(["replay", str(copy)]) == 1
    assert "frames/000003.png: today's read no longer sees the tiles at row 1, column" in capsys.readouterr().out


def test_replay_says_whether_the_deal_could_be_won_and_exports_a_gif(tmp_path, capsys):
    assert run(["replay", str(FROZEN), "--out", str(tmp_path / "game.gif")]) == 0
    assert "Board 1 (4 rows by 6 columns; lane, shift down) could be won" in capsys.readouterr().out
    with Image.open(tmp_path / "game.gif") as gif:
        assert gif.n_frames == 14


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: "", "does not start as a recording"),
        (lambda text: text.replace('"version":1', '"version":2'), "upgrade autoplayer"),
        (lambda text: text.replace("\n", "\nrubbish\n", 1), "line 2 .* is not a JSON object"),
        (lambda text: text.replace('"pitch"', '"pinch"'), "line 2 .* is damaged"),
        (lambda text: text.replace("frames/000001", "../../000001"), "outside its folder"),
        (lambda text: text.replace('"frames/000014.png"', "5"), "is damaged"),
        (lambda text: text.replace('"grid":[[1,', '"grid":[[1000000000,', 1), "is damaged"),
        (lambda text: text.replace("frames/000002", "frames/gone"), "gone.png"),
    ],
)
def test_a_damaged_recording_gets_a_clear_error(copy, change, message):
    edit_log(copy, change)
    with pytest.raises(BadInput, match=message):
        Replay(copy)


def test_a_folder_that_is_no_recording_is_bad_input(tmp_path, capsys):
    assert run(["replay", str(tmp_path)]) == 2
    assert "play --record" in capsys.readouterr().err


def test_recording_never_writes_over_what_is_there(copy):
    before = (copy / "events.jsonl").read_bytes()
    with pytest.raises(BadInput, match="not an empty folder"), recording(copy, small_game()):
        pass
    assert (copy / "events.jsonl").read_bytes() == before


def test_an_odd_count_in_the_first_read_does_not_prove_a_deal_lost():
    assert Deal(Board.of([[1, 1, 2]])).plan(1).verdict == "unknown"


def test_a_disk_that_fills_ends_the_recording_and_not_the_game(tmp_path, monkeypatch, short_game):
    desktop, write_bytes = short_game(), Path.write_bytes

    def until_full(path, data):
        if desktop.pairs > 3:
            raise OSError(errno.ENOSPC, "No space left on device")
        write_bytes(path, data)

    monkeypatch.setattr(Path, "write_bytes", until_full)
    with recording(tmp_path / "run", desktop) as recorder:
        assert_won(desktop, play(desktop, recorder))
    assert "No space left on device; free some space" in recorder.failure
    assert Replay(tmp_path / "run").deals[0].pairs_tried >= 3

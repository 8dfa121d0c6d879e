"""The campaign through this machine's own screen and mouse. It runs only with --this-desktop, as under Wine."""

from tests.support.command import autoplayer, practice_window


def test_it_wins_three_levels_of_the_campaign_in_a_window_that_it_brings_to_the_front():
    with practice_window("--seed", 2, "--rows", 4, "--cols", 8, "--campaign", "--levels", 3) as events:
        played = autoplayer("play", "--auto", "--games", 3, "--window", "autoplayer practice")
        assert events().count("won") == 3, played.stderr
    assert played.returncode == 0

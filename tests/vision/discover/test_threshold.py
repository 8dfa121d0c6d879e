import numpy as np

from autoplayer.vision.discover.linkage import groups, spanning_links
from autoplayer.vision.discover.threshold import widest_twins


def sizes_of_sets(places):
    """Sort points on a line, and count the members of each set."""
    places = np.array(places, np.float32)
    links = spanning_links(np.abs(places[:, None] - places))
    labels = groups(links, widest_twins(links, np.ones(len(places), bool), floor=0.6))
    return sorted(np.unique(labels, return_counts=True)[1].tolist())


def test_clean_look_alikes_stay_apart_though_the_widest_gap_lies_beyond_them():
    assert sizes_of_sets([0, 0, 1.5, 1.5, 50, 50, 90, 90]) == [2, 2, 2, 2]


def test_noisy_twins_are_joined_at_the_distance_that_parted_clean_look_alikes():
    assert sizes_of_sets([0, 1.5, 20, 21.4, 50, 51.5, 90, 91.3]) == [2, 2, 2, 2]


def test_odd_counts_are_never_mended_by_joining_distant_kinds():
    assert sizes_of_sets([0, 0, 0, 4, 50, 50]) == [1, 2, 3]

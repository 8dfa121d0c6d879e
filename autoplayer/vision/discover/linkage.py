"""Single linkage: the shortest links that join a set of items, and the groups that they make."""

from typing import NamedTuple

import numpy as np

from autoplayer.vision.patches import Floats, Indices


class Link(NamedTuple):
    length: float
    old: int
    new: int


def spanning_links(distances: Floats) -> list[Link]:
    """The minimum spanning tree, in an order that reaches each link's `old` item before its `new` one."""
    nearest, via = distances[0].copy(), np.zeros(len(distances), np.intp)
    waiting = np.arange(len(distances)) > 0
    links = []
    for _ in range(len(distances) - 1):
        new = int(np.where(waiting, nearest, np.inf).argmin())
        links.append(Link(float(nearest[new]), int(via[new]), new))
        waiting[new] = False
        closer = distances[new] < nearest
        nearest[closer], via[closer] = distances[new, closer], new
    return links


def groups(links: list[Link], longest: float) -> Indices:
    """The group of each item, named by one of its members, when links up to `longest` hold."""
    labels = list(range(len(links) + 1))
    for link in links:
        if link.length <= longest:
            labels[link.new] = labels[link.old]
    return np.array(labels, np.intp)

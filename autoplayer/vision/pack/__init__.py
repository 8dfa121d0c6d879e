"""Template packs: what one game's tiles look like, kept as a folder of pictures and a manifest."""

from autoplayer.vision.pack.model import Kind, KnownButton, Pack, Role, Settings, WrongPack
from autoplayer.vision.pack.store import find_pack, list_packs, load_pack, save_pack

__all__ = [
    "Kind",
    "KnownButton",
    "Pack",
    "Role",
    "Settings",
    "WrongPack",
    "find_pack",
    "list_packs",
    "load_pack",
    "save_pack",
]

"""The screen and the pointer under Wayland, as GNOME and KDE share them through the desktop portals."""

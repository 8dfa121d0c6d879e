"""The Windows build: dist/autoplayer-windows.zip. On Windows, in a clone:

    py -m pip install ".[freeze]"
    py -m PyInstaller --noconfirm packaging/windows.spec

PyInstaller runs this file, and gives it SPECPATH, DISTPATH, workpath, Analysis, Tree, PYZ, EXE and COLLECT.
"""

import re
import shutil
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))

from autoplayer.practice.art import orchard
from autoplayer.practice.art.pen import Pen

# Windows does not tell names apart by case, so the window cannot be Autoplayer.exe.
WINDOW, COMMAND_LINE = "Start autoplayer", "autoplayer"
ENTRY_MODULES = {WINDOW: "autoplayer.app", COMMAND_LINE: "autoplayer.cli.main"}

UNUSED_MODULES = [
    *("mouseinfo", "pymsgbox", "pyscreeze", "pyperclip"),  # PyAutoGUI works without them.
    *(f"rapidocr.inference_engine.{name}" for name in ("mnn", "openvino", "paddle", "pytorch", "tensorrt")),
    *("PIL.AvifImagePlugin", "PIL._avif", "Xlib", "jeepney"),
    *(
        "hypothesis",
        "pytest",
        "scipy",
        "setuptools",
        "skimage",
    ),  # Optional imports lead to them where they are installed.
]
UNUSED_LIBRARIES = [
    "opencv_videoio_ffmpeg*.dll",
    "onnxruntime.dll",  # For C programs. The Python module holds its own copy.
    *("ucrtbase.dll", "api-ms-win-*.dll"),  # Part of Windows 10 and later.
]


def entry_script(name):
    path = Path(workpath, f"{ENTRY_MODULES[name].replace('.', '_')}.py")
    path.write_text(f"from {ENTRY_MODULES[name]} import main\n\nmain()\n")
    return path


def icon():
    path, pen = Path(workpath, "icon.ico"), Pen(256, 256, unit=2.56)
    orchard.cherries(pen)
    pen.image().save(path)
    return str(path)


def own_modules():
    """Commands are imported by name, which PyInstaller cannot follow."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in ROOT.glob("autoplayer/**/*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


def own_data():
    files = (path for path in ROOT.glob("autoplayer/**/*.*") if path.suffix not in (".py", ".pyc"))
    packs = (manifest.parent for manifest in ROOT.glob("templates/*/pack.json"))
    return [
        *((str(path), str(path.parent.relative_to(ROOT))) for path in files),
        *((str(pack), f"autoplayer/templates/{pack.name}") for pack in packs),
    ]


def metadata(entries):
    """The dist-info folder of each library that is included. It holds the licence, and some read their version there."""
    owners = packages_distributions()
    names = {name for entry, *_ in entries for name in owners.get(re.split(r"[.\\]", entry)[0], ())}
    folders = (folder for name in sorted(names - {"autoplayer"}) for folder in copy_metadata(name))
    return [entry for source, target in folders for entry in Tree(source, target, excludes=["RECORD"])]


def used(files):
    return [entry for entry in files if not any(map(Path(entry[0]).match, UNUSED_LIBRARIES))]


scripts = {name: entry_script(name) for name in ENTRY_MODULES}
found = Analysis(
    list(map(str, scripts.values())),
    pathex=[str(ROOT)],
    hiddenimports=[
        *own_modules(),
        "pyautogui",
        *collect_submodules("rapidocr", lambda name: not name.startswith(tuple(UNUSED_MODULES))),
    ],
    datas=[
        *own_data(),
        *collect_data_files("rapidocr", includes=["*.yaml", "models/*"]),
        *collect_data_files("ttkbootstrap"),
        *collect_data_files("adbutils"),  # adb.exe
        *((str(path), "python-licence") for path in Path(sys.base_prefix).glob("LICENSE*")),
    ],
    excludes=UNUSED_MODULES,
    runtime_hooks=[str(ROOT / "packaging/io_encoding.py")],
)
modules = PYZ(found.pure)


def program(name):
    others = [path.stem for other, path in scripts.items() if other != name]
    start_up = [entry for entry in found.scripts if entry[0] not in others]
    return EXE(modules, start_up, name=name, console=name == COMMAND_LINE, icon=icon(), exclude_binaries=True)


files = [*used(found.binaries), *used(found.datas), *metadata([*found.pure, *found.binaries])]
COLLECT(*map(program, scripts), files, name="autoplayer")
shutil.copy(ROOT / "LICENSE", Path(DISTPATH, "autoplayer", "LICENSE.txt"))
shutil.make_archive(str(Path(DISTPATH, "autoplayer-windows")), "zip", DISTPATH, "autoplayer")

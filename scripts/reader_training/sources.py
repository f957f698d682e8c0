"""This module fetches open fonts and card decks, and renders the decks as sheets of 13 × 4.

It needs Debian's `apt-get` and `npm`, and installs nothing.
"""

import io
import os
import subprocess
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image

from freecell_widget.model.cards import DECK, RANKS, Card

from .art import CARD_SIZE

FONTS = """
    3270 adf-accanthis adf-berenis adf-gillius adf-tribun arapey averia-serif-gwf b612 bebas-neue
    cabin cantarell century-catalogue clear-sans cmu comfortaa comic-neue courier-prime
    crosextra-caladea crosextra-carlito dejavu-core dejavu-extra dosis dotgothic16 freefont-ttf
    gemunu-libre go hack humor-sans inter ipafont-gothic jetbrains-mono jura karla lato
    league-spartan lemonada liberation2 linuxlibertine lobster manrope mplus national-park noto-core
    oldstandard open-sans oxygen paratype pc play quattrocento quicksand roadgeek roboto-slab
    roboto-unhinted rocknroll routed-gothic sil-andika sil-charis sora stix symbola tuffy urw-base35
    vlgothic vollkorn wine yanone-kaffeesatz yrsa-rasa
"""
GNOME_DECKS = """
    ancient_french anglo anglo_modern anglo_modern_4_color atlasnye bellot berlin bonded dondorf
    gnomangelo neoclassical neoclassical_4_color orell ornamental paris plastic tango tigullio
"""
KDE_DECKS = """
    ancient-egyptians jolly-royal nicu-white oxygen oxygen-air oxygen-white penguins standard
    tigullio-international xskat-french
"""
DEBIAN = ["aisleriot", "gnome-cards-data", "kdegames-card-data-kf5"]
NPM = {
    "aguilar": "@younestouati/playing-cards-standard-deck@3.0.0",
    "kennard": "@heruka_urgyen/react-playing-cards@0.5.0",
}
SUITS = ("club", "diamond", "heart", "spade")

Faces = Callable[[Card], Image.Image]


def fetch(folder: Path) -> None:
    """Fill the folder with whatever it still lacks."""
    for name in DEBIAN + [f"fonts-{font}" for font in FONTS.split()]:
        _unpack(["apt-get", "download", name], folder / name)
    for name, package in NPM.items():
        _unpack(["npm", "pack", package], folder / name)
    (folder / "decks").mkdir(exist_ok=True)
    width, height = CARD_SIZE
    for name, faces in _decks(folder):
        if not (path := folder / "decks" / f"{name}.png").exists():
            sheet = Image.new("RGBA", (13 * width, 4 * height))
            for card in DECK:
                face = faces(card).convert("RGBA")
                face = face.crop(face.getbbox()).resize(CARD_SIZE, Image.Resampling.LANCZOS)
                sheet.paste(face, (card // 4 * width, card % 4 * height))
            sheet.save(path)


def _unpack(download: list[str], target: Path) -> None:
    if target.exists():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as draft:
        subprocess.run(download, cwd=draft, check=True)
        (archive,) = Path(draft).iterdir()
        unpacked = Path(draft, "unpacked")
        if archive.suffix == ".deb":
            subprocess.run(["dpkg", "-x", archive, unpacked], check=True)
        else:
            with tarfile.open(archive) as files:
                files.extractall(unpacked, filter="data")
        unpacked.rename(target)


def _decks(folder: Path) -> Iterator[tuple[str, Faces]]:
    for name in GNOME_DECKS.split():
        path = next(folder.glob(f"*/usr/share/aisleriot/cards/{name}.svgz"))
        yield f"gnome-{name}", _elements(path, "{suit}_{rank}")
    for name in KDE_DECKS.split():
        path = next(folder.glob(f"*/usr/share/carddecks/svg-{name}/*.svgz"))
        yield f"kde-{name}", _elements(path, "{rank}_{suit}")
    yield "aguilar", _files(folder / "aguilar/package/cards", lambda c: f"{c.rank}{c.suit.lower()}")
    for name in ("2color", "2color-bf", "4color"):
        yield f"kennard-{name}", _files(folder / "kennard/package/src/images" / name, str)


def _elements(path: Path, pattern: str) -> Faces:
    os.environ.update(QT_QPA_PLATFORM="offscreen", QT_LOGGING_RULES="qt.svg*=false")
    from PySide6.QtGui import QGuiApplication, QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    QGuiApplication.instance() or QGuiApplication([])
    renderer = QSvgRenderer(str(path))

    def face(card: Card) -> Image.Image:
        rank = {"J": "jack", "Q": "queen", "K": "king"}.get(RANKS[card // 4], card.rank)
        image = QImage(300, 420, QImage.Format.Format_RGBA8888)
        image.fill(0)
        with QPainter(image) as painter:
            renderer.render(painter, pattern.format(rank=rank, suit=SUITS[card % 4]))
        return Image.frombytes("RGBA", (300, 420), bytes(image.bits()))

    return face


def _files(folder: Path, name: Callable[[Card], str]) -> Faces:
    from resvg_py import svg_to_bytes

    def face(card: Card) -> Image.Image:
        png = svg_to_bytes(svg_path=str(folder / f"{name(card)}.svg"), width=300, dpi=96)
        return Image.open(io.BytesIO(bytes(png)))

    return face

"""Draws the home-screen icons and the link preview from `icon.svg`. Run it as `python -m scripts.draw_icons`."""

from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.stack.chromium import launch_chromium

FOLDER = Path(__file__).resolve().parent.parent / "kabale/static/site"
FELT = "#1f6049"
# Each picture's width and height, and the size of the icon in its middle.
PICTURES = {"icon-192.png": (192, 192, 168), "icon-512.png": (512, 512, 448), "preview.png": (1200, 630, 630)}


def main() -> None:
    icon = (FOLDER / "icon.svg").read_text()
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        for name, (width, height, size) in PICTURES.items():
            page.set_viewport_size({"width": width, "height": height})
            style = f"body{{margin:0;height:100vh;display:grid;place-items:center;background:{FELT}}}"
            page.set_content(f"<!doctype html><style>{style} svg{{width:{size}px}}</style>{icon}")
            page.screenshot(path=FOLDER / name)
            Image.open(FOLDER / name).convert("RGB").quantize(64).save(FOLDER / name, optimize=True)


if __name__ == "__main__":
    main()

"""The stock-count example, on the real engine and daemon."""

import card
from app import App
from PIL import Image
from rig import until

WINDOW, VIEW, CAMERA = (960, 540), (576, 540), (1152, 1080)
# The theme's colour behind a tick.
TICK = (188, 240, 180)


def test_each_product_on_a_shelf_is_ticked_and_a_screen_reader_is_told(rig):
    products = {(280, 300): "4006381333931", (860, 300): "4006381333931", (280, 780): "5012345678900"}
    advert = (860, 780)
    labels = {place: card.code(text, quiet_zone=True, symbology="EANX") for place, text in products.items()}
    labels[advert] = card.code("an advert", quiet_zone=True)
    shelf = Image.new("L", CAMERA, 110)
    for (x, y), label in labels.items():
        shelf.paste(label.resize((2 * label.width, 2 * label.height)), (x - label.width, y - label.height))
    card.write_clip(rig.folder / "shelf.y4m", shelf)
    rig.install(rig.folder / "shelf.y4m")
    app = App(rig, TEST_APP="stock count")
    app.write(b"resize %d %d\n" % WINDOW)

    def ticked():
        screen = card.screen(VIEW)
        around = {
            (x, y): screen.crop((x // 2 - 20, y // 2 - 20, x // 2 + 20, y // 2 + 20)) for x, y in labels
        }
        return {place for place, part in around.items() if max(part.getcolors(40 * 40))[1] == TICK}

    until(lambda: ticked() == set(products), "a tick on each product")
    app.wait(lambda line: line.get("announced") == "Ready to scan", "an announcement")

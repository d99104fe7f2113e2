"""Ways to use a page as a player does: by the names of its controls."""

from urllib.parse import quote


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def control(page, label):
    return page.get_by_label(label, exact=True)


def unfold(page, title):
    page.get_by_text(title, exact=True).click()


def type_dice(page, rolls):
    for label, value in rolls.items():
        control(page, label).fill(str(value))


def command(page, name):
    """Press a button that changes a game, and wait until the page shows what came of it."""
    before = page.locator(".page-game").get_attribute("data-revision")
    button(page, name).click()
    page.wait_for_selector(f'.page-game:not([data-revision="{before}"]):not([aria-busy="true"])')


def tap_hex(page, name):
    label = page.locator(".hex-label", has_text=name)
    page.locator(".map-frame").scroll_into_view_if_needed()
    x, y = label.evaluate(
        """(text) => {
            const point = new DOMPoint(text.x.baseVal[0].value, text.y.baseVal[0].value + 13);
            const { x, y } = point.matrixTransform(text.ownerSVGElement.getScreenCTM());
            return [x, y];
        }"""
    )
    page.mouse.click(x, y)


def duel(rule_set, blue, red, **more):
    sides = [{"name": "Blue", "units": [blue]}, {"name": "Red", "units": [red]}]
    return {"rule_set": rule_set, "sides": sides, **more}


MECHS = duel(
    "mmcams",
    {"unit": "Squall", "hex": "0404", "facing": "S"},
    {"unit": "Harrier", "hex": "0409", "facing": "N"},
    map="Meadow",
)
SUITS = duel(
    "powersuit",
    {"unit": "Lancer", "hex": "0603"},
    {"unit": "Porcupine", "hex": "0608"},
    map="Meadow",
)


def prompt(page):
    return page.locator(".turn-bar h1")


def new_game(server, scenario, **options):
    """Start a game through the API, and return its name and its page's address."""
    name = server.post("games", scenario=scenario, seed=1, **options)["game"]
    return name, f"#/game/{quote(name)}"

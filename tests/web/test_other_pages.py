"""Set-up, units, the lab and paper, and what holds for every page."""

import json
import re
import tomllib
import zipfile
from pathlib import Path
from urllib.parse import quote

import pytest
from pages import button, control, new_game, unfold
from playwright.sync_api import expect
from serving import Server

import salvo

OWN = Path(salvo.__file__).parent / "data"
RUFFIAN = (OWN / "units" / "Ruffian RFN-1S.mtf").read_text("utf-8")
MARKUP = "<img src=x onerror=alert(1)>"

UNNAMED = """[...document.querySelectorAll("input, select, button, a, progress, [role=img]")]
    .filter((x) => !(x.ariaLabel || x.labels?.[0]?.textContent || x.textContent).trim())
    .map((x) => x.outerHTML)"""


def pages_in(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


def print_address(*units):
    return f"#/print?units={quote(json.dumps(units))}"


def test_every_page_fits_the_screen_and_names_its_controls(server, visit, width):
    games = [new_game(server, name)[1] for name in ("mmcams-ridge", "powersuit-examples")]
    plain = [f"#/{name}" for name in ("attack", "play", "units", "lab", "rules")]
    suits = [f'#/{name}?set="powersuit"' for name in ("attack", "lab", "rules")]
    for address in [*plain, *suits, *games, print_address("Onager", "Colossus")]:
        page = visit(address, width, color_scheme="dark")
        page.wait_for_selector(".chart, .scenario, .sheet, .paper", state="attached")
        page.evaluate("document.querySelectorAll('details').forEach((x) => (x.open = true))")
        assert page.evaluate(UNNAMED) == []
        assert page.evaluate("document.documentElement.scrollWidth") == width, address
        assert page.locator("h1").count() == 1
        page.close()


def test_a_game_is_set_up_from_dropped_files(visit, width, tmp_path):
    with zipfile.ZipFile(tmp_path / "lance.zip", "w") as archive:
        archive.writestr("mechs/a.mtf", RUFFIAN.replace("Ruffian", f"Zürich{width} {MARKUP}"))
        archive.writestr("mechs/cut.mtf", RUFFIAN[:200])
        archive.writestr(f"Yard {width}.board", (OWN / "maps" / "Depot.board").read_bytes())
    page = visit("#/play", width)
    page.locator("[type=file]").set_input_files(tmp_path / "lance.zip")
    expect(page.get_by_text("Added 1 unit, 1 map.")).to_be_visible()
    expect(page.locator(".problem")).to_contain_text("cut.mtf")
    control(page, "Map").select_option(label=f"Yard {width}.board")
    control(page, "Search units").fill(f"zürich{width}")
    button(page, f"+ Blue: Zürich{width} {MARKUP} RFN-1S").click()
    control(page, "Search units").fill("lrm-20")
    button(page, "+ Red: Ballista BAL-2M").click()
    unfold(page, "Rounds for Ballista BAL-2M")
    control(page, "Bin 2, LRM-20").select_option(label="Thunder")
    control(page, "First initiative rolls").fill("3, 11")
    unfold(page, "Rulings")
    control(page, "An AMS takes (M17)").select_option(label="One flight a turn")
    button(page, "Start the game").click()
    expect(page.locator(".roster")).to_contain_text(MARKUP)
    button(page, "Ballista BAL-2M").click()
    expect(page.get_by_role("rowheader", name="LRM-20 Thunder")).to_have_count(1)
    expect(page.locator(".log")).to_contain_text("Red rolls 11 (typed)")
    assert page.locator("main img").count() == 0


def test_a_powersuit_is_made_and_edited_in_a_form(server, visit, width):
    page = visit("#/units", width)
    button(page, "Make a powersuit").click()
    control(page, "Name").fill(f"Gnat {width}")
    button(page, "+ Weapon").click()
    control(page, "Weapon 1").select_option(label="Wasp Sting")
    button(page, "Save").click()
    expect(page.locator(".sheet")).to_contain_text("Wasp Sting")
    button(page, "Edit").click()
    control(page, "Move").fill("8")
    button(page, "Save").click()
    expect(page.locator(".sheet .facts")).to_contain_text("Move8")
    assert salvo.load_unit(server.folder / "units" / f"Gnat {width}.toml").to_dict()["move"] == 8


def test_the_lab_changes_a_launcher_and_its_file_gives_the_same_odds(visit, width, cli):
    page = visit("#/lab", width)
    button(page, "Raise Ready tubes").click()
    expect(page.get_by_role("row", name="Mean damage")).to_have_text("Mean damage9.777.333.37")
    control(page, "Battles").select_option(label="200")
    button(page, "Simulate").click()
    expect(page.get_by_role("row", name="Battles 200 200")).to_be_visible()
    with page.expect_download() as download:
        button(page, "Download the rules file").click()
    path = download.value.path()
    assert tomllib.loads(path.read_text())["launchers"] == {"LRM-20": {"tubes": 4}}
    assert "9.77" in cli("mmcams odds LRM-20 --to-hit 8 --ams --rules", path)
    page.get_by_role("link", name="Play with these rules").click()
    button(page, "Play: Duel in the meadow").click()
    button(page, "Ballista BAL-2M").click()
    expect(page.locator(".sheet")).to_contain_text("LRM-20/4")


def test_a_simulation_is_cancelled_and_shows_what_had_finished(visit):
    page = visit("#/lab")
    control(page, "Battles").select_option(label="200,000")
    button(page, "Simulate").click()
    page.wait_for_selector("progress[value]")
    button(page, "Cancel").click()
    expect(page.get_by_text("Cancelled. This is what had finished.")).to_be_visible()
    expect(page.get_by_role("row", name="Draws")).to_be_visible()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_sheet_and_each_rule_set_prints_on_one_page(visit, paper):
    units = [path.stem for path in (OWN / "units").iterdir()]
    page = visit(print_address(*units))
    expect(page.locator(".paper")).to_have_count(len(units) + 2)
    assert pages_in(page.pdf(format=paper)) == len(units) + 2


def test_the_fullest_real_sheets_print_on_one_page_each(server, visit, real_files):
    def lines(sheet):
        facts = sheet.to_dict()
        return len(facts["weapons"]) + len(facts["bins"])

    paths = sorted(
        (real_files / "mechs-2025").rglob("*.mtf"), key=lambda p: lines(salvo.load_unit(p))
    )
    units = [server.upload(path.name, path.read_bytes())[0]["id"] for path in paths[-3:]]
    page = visit(print_address(*units))
    expect(page.locator(".paper")).to_have_count(4)
    assert pages_in(page.pdf(format="Letter")) == 4


def test_a_shared_table_shows_its_link_and_keeps_the_token_out_of_the_address(visit, tmp_path):
    shared = Server(tmp_path, "--share", "--address", "localhost")
    page = visit("", 390, shared)
    button(page, "Invite").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    expect(page.get_by_role("dialog")).to_contain_text(
        shared.link.replace("127.0.0.1", "localhost")
    )
    assert "token" not in page.url
    page.goto("about:blank")
    assert "Other devices: http://localhost:" in shared.stop()

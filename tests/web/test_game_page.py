"""Whole games in the browser."""

import pytest
from pages import (
    MECHS,
    SUITS,
    button,
    command,
    control,
    duel,
    new_game,
    prompt,
    tap_hex,
    type_dice,
    unfold,
)
from playwright.sync_api import expect
from serving import Server

import salvo


def fire_or_pass(page, passing):
    page.wait_for_selector(".orders:not(:has(.preview:empty))")
    ready = button(page, "Fire").count() and not page.locator(".orders .problem").count()
    command(page, "Fire" if ready else passing)


def play_out(page, take_a_turn):
    page.wait_for_selector("[data-revision]")
    for _ in range(400):
        if page.locator(".orders .headline").count():
            return page.locator(".orders .headline").inner_text()
        take_a_turn()
    pytest.fail("The game didn't end.")


def test_a_mech_game_against_the_bot_is_played_to_its_end(server, visit, width):
    name, address = new_game(server, MECHS, bots=["Red"])
    page = visit(address, width)

    def take_a_turn():
        if button(page, "Stay").count():
            command(page, "Stay")
        else:
            fire_or_pass(page, "Next phase")

    ending = play_out(page, take_a_turn)
    assert salvo.Game(server.folder / f"{name}.salvo").show().to_dict()["result"] == ending


def test_a_powersuit_game_for_two_players_is_played_to_its_end(server, visit, width):
    page = visit(new_game(server, SUITS)[1], width)
    answered = []

    def take_a_turn():
        if page.locator(".question").count():
            answered.append(page.locator(".question .advice button").last.inner_text())
            command(page, answered[-1])
        else:
            fire_or_pass(page, "Next unit")

    assert "has won" in play_out(page, take_a_turn)
    assert answered


def test_a_mech_moves_by_a_tap_and_undo_puts_it_back(server, visit, width):
    page = visit(new_game(server, MECHS, bots=["Red"])[1], width)
    expect(page.locator(".reach-run").first).to_be_attached()
    tap_hex(page, "0406")
    button(page, "SE").click()
    command(page, "Move")
    expect(page.locator(".log")).to_contain_text("from 0404 to 0406, facing south-east")
    expect(page.locator(".sight")).to_be_attached()
    command(page, "Undo")
    expect(button(page, "Squall Prime")).to_contain_text("0404")
    command(page, "Redo")
    expect(button(page, "Squall Prime")).to_contain_text("0406")


def test_a_move_is_made_with_the_keyboard_alone(server, visit):
    page = visit(new_game(server, MECHS, bots=["Red"])[1])
    page.wait_for_selector("[data-revision]")

    def tab_to(target):
        for _ in range(40):
            page.keyboard.press("Tab")
            if target.evaluate("(x) => x === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {target}.")

    tab_to(page.locator(".map-frame"))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(button(page, "Move")).to_be_enabled()
    tab_to(button(page, "Move"))
    page.keyboard.press("Enter")
    expect(page.locator(".log")).to_contain_text("from 0404 to 0405")


def test_tapping_a_value_overrides_it(server, visit, width):
    page = visit(new_game(server, MECHS, bots=["Red"])[1], width)
    button(page, "Heat: 0").click()
    control(page, "New value").fill("-3")
    button(page, "Set").click()
    expect(page.get_by_role("dialog").locator(".problem")).to_contain_text("-3")
    control(page, "New value").fill("9")
    command(page, "Set")
    expect(page.get_by_role("img", name="Heat 9 of 30")).to_be_visible()
    unfold(page, "Critical slots")
    command(page, "1 Life Support")
    expect(page.locator(".slot.hit")).to_have_count(1)
    expect(page.locator(".log")).to_contain_text("Override")


def test_a_unit_and_the_map_are_overridden_from_a_list(server, visit):
    page = visit(new_game(server, MECHS, bots=["Red"])[1])
    for what, value in {"Prone": "yes", "Mines in a hex": "0707 15"}.items():
        button(page, "Override…").click()
        control(page, "What").select_option(label=what)
        control(page, "New value").fill(value)
        command(page, "Set")
    expect(button(page, "Squall Prime")).to_contain_text("prone")
    expect(page.locator(".mines")).to_have_text("15")


def test_a_hex_gets_one_thunder_missile_and_no_weapons_means_no_fire(server, visit):
    layer = {"unit": "Ballista", "hex": "0402", "facing": "S", "load": {"1": "thunder"}}
    name, address = new_game(server, duel("mmcams", layer, {"unit": "Harrier"}, map="Meadow"))
    server.post(f"games/{name}/commands", command={"verb": "next"})
    page = visit(address)
    button(page, "Ballista BAL-2M").click()
    tap_hex(page, "0608")
    expect(page.locator(".preview")).to_contain_text("mines on average")
    button(page, "Lower 3 LRM-20/3 (LT)").click()
    expect(page.locator(".preview")).to_have_text("Choose what to fire.")
    expect(button(page, "Fire")).to_be_disabled()
    button(page, "Raise 3 LRM-20/3 (LT)").click()
    unfold(page, "Spotter, twist and more")
    control(page, "Other modifier").fill("1")
    expect(page.locator(".orders")).to_contain_text("+1")
    command(page, "Fire")
    expect(page.locator(".log")).to_contain_text("Spends 1 missile and 6 heat")


def test_a_powersuit_that_is_out_of_range_starts_by_moving(server, visit):
    page = visit(new_game(server, "powersuit-duel")[1])
    expect(button(page, "Go")).to_have_attribute("aria-pressed", "true")


def test_a_powersuit_starts_with_a_weapon_that_it_may_fire(server, visit):
    lancer, on_foot = {"unit": "Lancer", "hex": "0603"}, {"unit": "Scout", "hex": "0608"}
    fight = duel("powersuit", lancer, on_foot, map="Meadow")
    page = visit(new_game(server, fight, rolls={"initiative": [9, 1]})[1])
    expect(control(page, "Weapon")).to_have_value("Beam Carbine, range 8")


def test_a_game_with_no_map_takes_the_range_and_the_players_dice(server, visit, width):
    scenario = duel("mmcams", {"unit": "Ballista"}, {"unit": "Onager"})
    page = visit(new_game(server, scenario)[1], width)
    page.wait_for_selector("[data-revision]")
    command(page, "Next phase")
    button(page, "Ballista BAL-2M").click()
    control(page, "Range").fill("14")
    expect(page.locator(".orders")).to_contain_text("medium range +2")
    unfold(page, "Use my own dice")
    page.locator(".dice input[aria-label$='To-hit']").first.fill("12")
    command(page, "Fire")
    expect(page.locator(".log")).to_contain_text("Needs 6, rolls 12 (typed)")


def test_a_question_outlasts_a_reload_and_a_restart(visit, tmp_path, width):
    first = Server(tmp_path)
    name, address = new_game(first, "powersuit-examples")
    first.post(f"games/{name}/undo", steps=5)
    page = visit(address, width, first)
    expect(page.locator(".question")).to_contain_text("Player B: how do you respond?")
    page.reload()
    expect(page.locator(".question")).to_be_in_viewport()
    page.goto("about:blank")
    first.stop()
    second = Server(tmp_path)
    page = visit(address, width, second)
    unfold(page, "Other counter-missiles")
    unfold(page, "Use my own dice")
    type_dice(page, {"Against salvo 1": 6, "Against salvo 2": 6, "Salvo 1 Defence": "four"})
    button(page, "Launch").click()
    expect(page.get_by_role("alert")).to_contain_text("isn't a roll")
    type_dice(page, {"Salvo 1 Defence": 4})
    command(page, "Launch")
    expect(page.locator(".log")).to_contain_text("4 (typed) +14 +5 for counter-missiles = 23")
    expect(page.locator(".zone")).to_have_text("3k")
    page.goto("about:blank")
    second.stop()


def test_two_browsers_follow_one_game_and_a_stale_command_is_refused(server, visit):
    name, address = new_game(server, MECHS)
    laptop, phone = visit(address, 1280), visit(address, 390)
    laptop.wait_for_selector("[data-revision]")
    command(laptop, "End turn")
    expect(prompt(phone)).to_contain_text("Turn 2")
    phone.route("**/*since=*", lambda route: route.fulfill(status=204))
    phone.wait_for_event("request", lambda sent: "since=" in sent.url)
    command(laptop, "End turn")
    button(phone, "End turn").click()
    expect(phone.get_by_role("alert")).to_contain_text("moved on")
    expect(prompt(phone)).to_contain_text("Turn 3")
    assert server.get(f"games/{name}")["turn"] == 3


def test_the_other_players_fire_leaves_an_order_half_made(server, visit, cli):
    name, address = new_game(server, MECHS)
    server.post(f"games/{name}/commands", command={"verb": "next"})
    page = visit(address)
    page.wait_for_selector(".preview b")
    tubes = page.locator(".weapons input[type=number]").first
    tubes.fill("1")
    unfold(page, "Use my own dice")
    cli("game", "fire", server.folder / f"{name}.salvo", "Harrier", "Squall")
    expect(page.locator(".log")).to_contain_text("Harrier HRR-3N fires")
    expect(tubes).to_have_value("1")


@pytest.mark.parametrize(("motion", "drawn"), [("no-preference", True), ("reduce", False)])
def test_missiles_are_drawn_flying_unless_motion_is_reduced(server, visit, motion, drawn):
    name, address = new_game(server, MECHS)
    server.post(f"games/{name}/commands", command={"verb": "next"})
    page = visit(address, reduced_motion=motion)
    page.wait_for_selector(".preview b")
    page.evaluate("""
        new MutationObserver(() => (window.flown ||= !!document.querySelector(".missile")))
        .observe(document.body, { subtree: true, childList: true })""")
    command(page, "Fire")
    assert page.evaluate("window.flown") is drawn

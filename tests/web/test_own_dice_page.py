"""In the browser: dice as they come, answers that get lost, and attacks on a friend."""

import pytest
from pages import MECHS, button, command, control, duel, new_game, prompt, tap_hex, unfold
from playwright.sync_api import expect

PHONE = 390


def boxes(page):
    return page.locator(".roll-boxes input")


def fill_rolls(page, *values):
    expect(boxes(page)).to_have_count(len(values))
    for index, value in enumerate(values):
        boxes(page).nth(index).fill(str(value))


def enter(page, *values):
    fill_rolls(page, *values)
    command(page, "Enter rolls")


def play(server, name, verb, /, **more):
    return server.post(f"games/{name}/commands", command={"verb": verb, **more})


def test_each_side_chooses_its_own_dice_at_the_start_and_in_an_override(visit):
    page = visit("#/play", PHONE)
    duel = page.locator(".scenario", has_text="Duel in the meadow")
    duel.get_by_text("Real dice").click()
    control(duel, "Red throws its own dice").check()
    button(page, "Play: Duel in the meadow").click()
    expect(page.locator(".question h3")).to_have_text("Red: throw your dice")
    command(page, "Roll the rest")
    button(page, "Override…").click()
    control(page, "What").select_option(label="Blue throws its own dice")
    control(page, "New value").fill("yes")
    command(page, "Set")
    command(page, "End turn")
    expect(page.locator(".question h3")).to_have_text("Blue and Red: throw your dice")


def test_a_mech_turn_is_played_with_real_dice_from_initiative_to_heat(server, visit):
    name, address = new_game(server, MECHS, own_dice=["Blue", "Red"])
    page = visit(address, PHONE)
    enter(page, "3 + 4", 9)
    expect(page.locator(".log")).to_contain_text("7 (typed)")
    play(server, name, "next")
    sinks = server.get(f"games/{name}")["units"][0]["heat_sinks"]
    play(server, name, "heat", unit="1", points=sinks + 15)
    play(server, name, "fire", unit="2", target="1", weapons=["Medium Laser"], to_hit=8)
    expect(page.locator(".roll-boxes label").first).to_contain_text("2d6 · needs 8")
    expect(page.get_by_role("group", name="So far")).to_contain_text("Harrier HRR-3N fires")
    enter(page, 8, *[2] * (boxes(page).count() - 1))
    expect(page.locator(".roll-boxes")).to_contain_text("Location")
    enter(page, 7)
    expect(page.locator(".log .step").first).to_contain_text("centre torso")
    command(page, "End turn")
    expect(page.locator(".roll-boxes")).to_contain_text("Shutdown")
    command(page, "Roll the rest")
    expect(prompt(page)).to_contain_text("Turn 2")


def test_typed_rolls_outlast_a_refusal_and_another_devices_commands(server, visit):
    name, address = new_game(server, MECHS, own_dice=["Blue", "Red"])
    page = visit(address, PHONE)
    for wrong, words in (("13", "Type 2 to 12"), ("3 4", "isn't a roll"), ("x", "isn't a roll")):
        fill_rolls(page, wrong, 9)
        button(page, "Enter rolls").click()
        expect(page.locator(".question .problem")).to_contain_text(words)
        expect(boxes(page).first).to_be_focused()
    page.keyboard.press("Enter")
    expect(boxes(page).last).to_be_focused()
    play(server, name, "roll", values=[5])
    expect(boxes(page)).to_have_count(1)
    expect(boxes(page)).to_have_value("9")
    server.post(f"games/{name}/undo")
    expect(boxes(page)).to_have_count(2)
    expect(boxes(page).last).to_have_value("9")
    enter(page, 9, 9)
    expect(boxes(page).last).to_have_value("")  # a tie is rolled again


def test_a_powersuit_rolls_in_the_middle_of_its_response(server, visit):
    lancer, hornet = {"unit": "Lancer", "hex": "0603"}, {"unit": "Hornet", "hex": "0608"}
    fight = duel("powersuit", lancer, hornet, map="Meadow")
    page = visit(new_game(server, fight, own_dice=["Blue", "Red"])[1], PHONE)
    enter(page, "10+9", 1)
    command(page, "Fire")
    command(page, page.locator(".question .advice button", has_text="gun").first.inner_text())
    expect(page.locator(".roll-boxes")).to_contain_text("Red · d10, and another on a 10")
    enter(page, 8, 4, 8, 4)
    expect(page.locator(".question")).to_contain_text("will hit")
    command(page, page.locator(".question .advice button").first.inner_text())
    expect(page.locator(".question h3")).to_have_text("Red: throw your dice")
    expect(page.get_by_role("group", name="So far")).to_contain_text("attack roll 8 (typed)")
    boxes(page).first.fill("9")
    command(page, "Roll the rest")
    expect(page.locator(".question")).to_have_count(0)
    expect(page.locator(".log .step").first).to_contain_text("9 (typed)")
    command(page, "Undo")
    expect(page.locator(".undone")).to_contain_text("Undone after its dice were rolled")


def lose_answers(page, number):
    """Let commands reach the server, and drop the first few answers. Return the keys sent."""
    keys = []

    def relay(route):
        keys.append(route.request.headers["idempotency-key"])
        response = route.fetch()
        if len(keys) <= number:
            route.abort()
        else:
            route.fulfill(response=response)

    page.route("**/commands", relay)
    return keys


@pytest.mark.parametrize("lost", [1, 3], ids=["sent again by the page", "and by the player"])
def test_a_command_whose_answer_is_lost_is_played_once(server, visit, lost):
    name, address = new_game(server, MECHS)
    page = visit(address, PHONE)
    keys = lose_answers(page, lost)
    button(page, "End turn").click()
    if lost == 3:
        expect(page.get_by_role("alert")).to_contain_text("safe to try again")
        expect(prompt(page)).to_contain_text("Turn 2")
        button(page, "End turn").click()
    expect(page.get_by_role("alert")).to_contain_text("done once")
    page.wait_for_selector('.page-game:not([aria-busy="true"])')
    assert (keys, server.get(f"games/{name}")["turn"]) == ([keys[0]] * (lost + 1), 2)
    command(page, "End turn")
    expect(prompt(page)).to_contain_text("Turn 3")
    page.faults[:] = [fault for fault in page.faults if "ERR_FAILED" not in fault]


def test_fire_at_a_friend_is_confirmed_first(server, visit):
    name, address = new_game(server, MECHS)
    play(server, name, "join", file="Bulwark", side="Blue", hex="0406")
    play(server, name, "next")
    page = visit(address, PHONE)
    button(page, "Squall Prime").click()
    control(page, "Target").select_option(label="Bulwark BLW-5A (friend)")
    expect(page.locator(".orders")).to_contain_text("2 hexes")
    before = server.get(f"games/{name}")["revision"]
    button(page, "Fire").click()
    button(page, "Close").click()
    assert server.get(f"games/{name}")["revision"] == before
    button(page, "Fire").click()
    command(page, "Attack it anyway")
    expect(page.locator(".log .step").first).to_contain_text("fires at Bulwark")


def test_one_units_target_is_not_offered_to_its_own_friend(server, visit):
    name, address = new_game(server, MECHS)
    play(server, name, "join", file="Bulwark", side="Red", hex="0606")
    play(server, name, "next")
    page = visit(address)
    button(page, "Squall Prime").click()
    expect(page.locator(".orders h2")).to_have_text("Squall Prime")
    control(page, "Target").select_option(label="Bulwark BLW-5A")
    button(page, "Harrier HRR-3N").click()
    expect(control(page, "Target")).to_have_value("Squall Prime")


def test_one_attack_asks_for_dice_as_they_come(visit):
    page = visit("", PHONE)
    control(page, "Ask for my dice as they come").check()
    button(page, "Fire").click()
    fill_rolls(page, 2, "4+4", 7)
    button(page, "Enter rolls").click()
    fill_rolls(page, 12, "")
    button(page, "Roll the rest").click()
    expect(page.locator(".result .headline")).to_have_text("20 damage")


def test_the_defender_of_one_attack_chooses_guns_once_it_sees_the_hits(visit):
    page = visit("", PHONE)
    button(page, "Powersuit").click()
    control(page, "Ask for the response as it comes").check()
    control(page, "Ask for my dice as they come").check()
    button(page, "Fire").click()
    button(page, "Wait for the rolls").click()
    fill_rolls(page, 8, 7)
    button(page, "Enter rolls").click()
    expect(page.locator(".question")).to_contain_text("2 missiles will hit")
    button(page, "Fire these guns").click()
    fill_rolls(page, 8)
    button(page, "Roll the rest").click()
    expect(page.locator(".result")).to_contain_text("= 24 against 23: 1 down")


def test_the_odds_give_the_chance_of_a_kill_with_its_interval(visit):
    page = visit("", PHONE)
    button(page, "Add LRM-20").click()
    unfold(page, "Real mechs, and more")
    control(page, "Target mech").select_option(label="Harrier HRR-3N")
    expect(page.get_by_role("row", name="Destroys the target")).to_contain_text("% to ")


def test_a_preview_gives_the_chance_of_clearing_mines_and_what_heat_costs(server, visit):
    layer = {"unit": "Ballista", "hex": "0402", "facing": "S"}
    name, address = new_game(server, duel("mmcams", layer, {"unit": "Harrier"}, map="Meadow"))
    play(server, name, "set", unit="game", name="mines.0608", value=15)
    play(server, name, "heat", unit="1", points=30)
    play(server, name, "next")
    page = visit(address)
    button(page, "Ballista BAL-2M").click()
    tap_hex(page, "0608")
    control(page, "Clear its mines").check()
    control(page, "3 LRM-20/3 (LT)").fill("1")
    expect(page.locator(".preview")).to_contain_text("to clear the mines")
    expect(page.locator(".preview")).to_contain_text("to hit next turn")

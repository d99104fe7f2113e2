"""One attack in the browser: both texts' examples, with the players' own dice."""

from pages import button, control, type_dice, unfold
from playwright.sync_api import expect


def launcher(page, key):
    button(page, "Remove LRM-20/3").click()
    button(page, f"Add {key}").click()


def fire(page, rolls):
    unfold(page, "Use my own dice")
    type_dice(page, rolls)
    button(page, "Fire with these").click()
    return page.locator(".result")


def powersuits(visit, width):
    page = visit("", width)
    button(page, "Powersuit").click()
    return page


def test_a_first_attack_takes_one_tap(visit, width):
    page = visit("", width)
    button(page, "Fire").click()
    expect(page.locator(".result")).to_contain_text("Attacker: 18 heat and 3 LRM-20 missiles")
    expect(page.locator(".result .headline")).to_be_in_viewport()


def test_the_odds_follow_the_controls_and_the_address_holds_them(visit, width):
    page = visit("", width)
    mean = page.get_by_role("row", name="Mean damage")
    expect(mean).to_have_text("Mean damage15.875.29")
    button(page, "Keep to compare").click()
    control(page, "AMS").check()
    expect(mean).to_have_text("Mean damage7.333.3715.87")
    friend = visit("#" + page.url.partition("#")[2], width)
    expect(friend.get_by_role("row", name="Mean damage")).to_have_text("Mean damage7.333.3715.87")


def test_an_srm_2_that_rolls_9_does_4(visit, width):
    page = visit("", width)
    launcher(page, "SRM-2")
    expect(page.locator(".dice tbody tr")).to_have_count(12)
    control(page, "SRM-2/12 missiles").fill("1")
    expect(page.locator(".dice tbody tr")).to_have_count(1)
    result = fire(page, {"SRM-2/12 #1 To-hit": 8, "SRM-2/12 #1 Damage": 9})
    expect(result).to_contain_text("2 table hits, 4 points")


def test_an_srm_6_launches_at_most_four_at_4_heat_each(visit, width):
    page = visit("", width)
    launcher(page, "SRM-6")
    button(page, "Raise SRM-6/4 missiles").click()
    expect(fire(page, {})).to_contain_text("16 heat and 4 SRM-6 missiles")
    control(page, "SRM-6/4 missiles").fill("5")
    expect(page.locator(".problem")).to_contain_text("Launch 1 to 4")


def test_a_streak_2_has_twelve_tries_in_one_grid(visit, width):
    page = visit("", width)
    launcher(page, "SRK-2")
    rolls = {f"SRK-2/12 #{number} To-hit": 8 if number == 12 else 2 for number in range(1, 13)}
    expect(fire(page, rolls).locator(".headline")).to_have_text("4 damage")


def test_an_ams_leaves_an_lrm_20_as_an_srm_6_or_destroys_it(visit, width):
    page = visit("", width)
    control(page, "AMS").check()
    result = fire(page, {"LRM-20/3 #1 AMS": 7, "LRM-20/3 #3 AMS": 11})
    expect(result.get_by_text("8 left, so it counts as an SRM-6").first).to_be_visible()
    expect(result.locator("p", has_text="Missile 3")).to_contain_text("destroy")
    result.get_by_role("link", name="Rule M13").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("The AMS rolls 2d6")


def test_counter_missiles_add_5_and_leave_a_3k_zone_three_hexes_out(visit, width):
    page = powersuits(visit, width)
    button(page, "+ Linked salvo").click()
    button(page, "Missiles").click()
    control(page, "Range").fill("10")
    result = fire(page, {"Salvo 1 Defence": 1, "Salvo 2 Defence": 7})
    for words in ("+5 for counter-missiles = 20", "= 26", "3k Detonation Zone", "3 hexes from"):
        expect(result).to_contain_text(words)


def test_a_gun_that_beats_23_by_one_downs_one_of_two_hits(visit, width):
    page = powersuits(visit, width)
    button(page, "Guns").click()
    result = fire(page, {"Salvo 1 Gun": 8, "Salvo 1 Attack": 8, "Salvo 1 Defence": 7})
    expect(result).to_contain_text("= 24 against 23: 1 down")
    expect(result.locator(".headline")).to_have_text("1 hit")


def test_an_impossible_roll_is_refused_and_the_typed_dice_stay(visit):
    page = visit()
    fire(page, {"LRM-20/3 #1 To-hit": 13, "LRM-20/3 #2 To-hit": 7})
    expect(page.get_by_role("alert")).to_contain_text("13")
    expect(control(page, "LRM-20/3 #2 To-hit")).to_have_value("7")


def test_real_mechs_fire_and_the_targets_sheet_is_shown(visit, width):
    page = visit("", width)
    unfold(page, "Real mechs, and more")
    control(page, "Attacking mech").select_option(label="Ballista BAL-2M")
    control(page, "Target mech").select_option(label="Bulwark BLW-5A")
    button(page, "Work it out").click()
    unfold(page, "What should I fire?")
    expect(page.locator(".advice")).to_contain_text("LRM-20")
    button(page, "Fire").click()
    expect(page.locator(".result")).to_contain_text("gunnery 4")
    expect(page.locator(".result .sheet h3")).to_contain_text("Bulwark BLW-5A")


def test_an_address_that_was_cut_or_edited_says_so(visit):
    for address in ('#/attack?attack={"flights":7}', "#/game/%E0%A4", "#/game/nothing"):
        expect(visit(address).locator(".problem")).to_be_visible()

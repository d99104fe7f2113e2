// Starting a game: from a scenario, or from units, a map and rulings of the players' own choosing.

import { act, api, houseRules } from "./api.js";
import { numbers } from "./dice.js";
import { button, card, choices, controls, fill, h, hint, more, row } from "./dom.js";
import { dropZone, unitSearch } from "./library.js";
import { COMPASS } from "./overlay.js";
import { rulesFileControl, rulingControls } from "./rulings.js";

const RULE_SETS = [["mmcams", "MMCAMS"], ["standard", "Standard"], ["powersuit", "Powersuit"]];
const LOADS = [["", "As built"], ["standard", "Standard"], ["artemis", "Artemis"], ["narc", "Narc"], ["thunder", "Thunder"]];

async function start(request) {
  const { game } = await act("games", { ...request, rules: houseRules() });
  location.hash = `#/game/${encodeURIComponent(game)}`;
}

function savedGames(games) {
  const when = (saved) => new Date(saved * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return games.length > 0 && card("Carry on", h("ul", { class: "found" }, games.map(({ name, saved }) =>
    h("li", {}, h("a", { href: `#/game/${encodeURIComponent(name)}` }, name), h("small", {}, when(saved))))));
}

function scenarioCard(scenario) {
  const throwing = {};
  const ownDice = (side, index) => controls(throwing).toggle(index + 1, `${side} throws its own dice`);
  const begin = (label, extra, attributes) =>
    button(label, () => start({ scenario: scenario.id, own_dice: Object.keys(throwing), ...extra }),
      { "aria-label": `${label}: ${scenario.name}`, ...attributes });
  return h("li", { class: "scenario" },
    h("span", { class: "tag" }, Object.fromEntries(RULE_SETS)[scenario.rule_set] ?? scenario.rule_set),
    h("h3", {}, scenario.name), hint(scenario.about),
    scenario.sides.length > 0 && more("Real dice", row(scenario.sides.map(ownDice))),
    row(begin("Play", {}, { class: "primary" }), scenario.map && !scenario.scripted && begin("Against the bot", { bots: ["2"] })));
}

function ownGame(library, defaults) {
  const game = { rule_set: "mmcams", map: library.maps.find((name) => name === "Meadow") };
  const sides = [{ name: "Blue", units: [] }, { name: "Red", units: [] }];
  const [options, forces] = [h("div"), h("div", { class: "forces" })];
  const family = () => (game.rule_set === "powersuit" ? "powersuit" : "mmcams");
  const dice = {};
  const search = unitSearch(family, (unit) => sides.map((side) => [`+ ${side.name}`, async () => {
    const { bins = [], missiles } = await api("units/sheet", { unit: unit.id, rules: houseRules() });
    const reloadable = bins.filter((bin) => /^[LS]RM/.test(bin.name) && bin.name.split(" ")[0] in missiles);
    side.units.push({ unit: unit.id, title: unit.name, bins: reloadable, load: {} });
    drawForces();
  }]));

  function unitRow(side, entry, index) {
    const c = controls(entry);
    const remove = () => {
      side.units.splice(index, 1);
      drawForces();
    };
    return h("li", {},
      row(h("b", {}, entry.title), button("×", remove, { class: "quiet", "aria-label": `Remove ${entry.title}` })),
      h("div", { class: "fields small" },
        family() === "mmcams" && [c.number("gunnery", "Gunnery", { placeholder: 4 }), c.number("piloting", "Piloting", { placeholder: 5 }), c.select("facing", "Facing", [["", "Inward"], ...COMPASS])],
        c.text("hex", "Hex", { placeholder: "Edge" })),
      entry.bins.length > 0 && more(`Rounds for ${entry.title}`, h("div", { class: "fields" },
        entry.bins.map((bin) => controls(entry.load).select(bin.number, `Bin ${bin.number}, ${bin.name}`, LOADS)))));
  }

  function drawForces() {
    fill(forces, sides.map((side) => h("div", { class: "force" },
      row(h("h3", {}, side.name), controls(side).toggle("bot", `Bot plays ${side.name}`),
        controls(side).toggle("own_dice", `${side.name} throws its own dice`)),
      side.units.length ? h("ul", {}, side.units.map((entry, index) => unitRow(side, entry, index))) : hint("Add units from the search."))));
  }

  function drawOptions() {
    const switchTo = (ruleSet) => {
      const before = family();
      game.rule_set = ruleSet;
      if (family() !== before) for (const side of sides) side.units = [];
      drawOptions();
      drawForces();
      search.refresh();
    };
    const c = controls(game);
    fill(options,
      choices("Rule set", RULE_SETS, game.rule_set, switchTo),
      h("div", { class: "fields" }, c.text("name", "Name of the game", { placeholder: "Your game" }),
        c.select("map", "Map", [["", "None: miniatures"], ...library.maps]),
        controls(dice).text("initiative", "First initiative rolls", { placeholder: "Salvo rolls" }), rulesFileControl(library.rules, drawOptions)),
      more("Rulings", rulingControls(family(), defaults)));
  }

  const entry = ({ title: _, bins, load, ...rest }) => ({ ...rest, ...(bins.length > 0 && { load }) });
  const begin = () => start({
    scenario: { ...game, sides: sides.map((side) => ({ ...side, units: side.units.map(entry) })) },
    rolls: dice.initiative ? { initiative: numbers(dice.initiative) } : {},
  });
  drawOptions();
  drawForces();
  return {
    element: card("Or set up your own", options, h("div", { class: "pair" }, search.element, forces), row(button("Start the game", begin, { class: "primary" }))),
    refresh() {
      drawOptions();
      search.refresh();
    },
  };
}

export async function setupPage(page) {
  const [{ games }, library, { rulings }] = await Promise.all([api("games"), api("library"), api("rules", {})]);
  const scenarios = h("ul", { class: "scenarios" }, library.scenarios.map(scenarioCard));
  const own = ownGame(library, rulings);
  async function added() {
    Object.assign(library, await api("library"));
    fill(scenarios, library.scenarios.map(scenarioCard));
    own.refresh();
  }
  fill(page, h("h1", { class: "unseen" }, "Play a game"), savedGames(games), card("Start from a scenario", scenarios),
    own.element, card("Your own files", dropZone(added)));
}

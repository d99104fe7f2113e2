// The lab: change a rule, see the exact odds and the simulated wins move, and keep the result.

import { act, address, api, flatten, houseRules, latest, pause, remember, remembered } from "./api.js";
import { button, card, choices, controls, download, fill, h, hint, percent, problem, row, s, table } from "./dom.js";
import { oddsPanel, working } from "./odds.js";
import { rulesFileControl, rulingControls, setRule } from "./rulings.js";

const LAUNCHER_KEYS = [["tubes", "tubes", "Ready tubes"], ["heat", "heat", "Heat a missile"], ["per_ton", "missiles_per_ton", "Missiles a ton"], ["minimum_range", "minimum_range", "Minimum range"]];
const POD_KEYS = [["wa", "wa", "WA"], ["range", "range", "Range"], ["kills", "kills", "Kills"], ["missiles", "missiles", "Missiles"]];
const STARTS = {
  mmcams: { weapon: "LRM-20", to_hit: 8, ams: true, first: "Ballista BAL-2M", second: "Bulwark BLW-5A" },
  powersuit: { weapon: "Javelin Rack", smoke: true, first: "Lancer", second: "Porcupine" },
};

function interval({ value, low, high }) {
  return s("svg", { class: "interval", viewBox: "0 0 100 8", preserveAspectRatio: "none", "aria-hidden": "true" },
    s("rect", { class: "track", width: 100, height: 8 }), s("rect", { class: "share", width: 100 * value, height: 8 }),
    s("rect", { class: "doubt", x: 100 * low, width: 100 * (high - low), y: 2.5, height: 3 }));
}

function wins(result, changed) {
  const runs = [result.first, result.second].filter(Boolean);
  const cell = (estimate) => [`${percent(estimate.value)} ±${(50 * (estimate.high - estimate.low)).toFixed(1)}`, interval(estimate)];
  const left = [...new Set((result.not_modelled ?? result.first.not_modelled).map((entry) => entry.name))];
  return [
    result.verdict && h("p", { class: "verdict" }, result.verdict),
    ...(result.warnings ?? result.first.warnings).map(problem),
    table(["", ...(changed ? ["Your rules", "Default"] : result.labels ?? ["Default"])], [
      ...result.first.sides.map((side, team) => [`${side.name}: ${side.units.join(", ")}`, ...runs.map((run) => cell(run.sides[team].wins))]),
      ["Draws", ...runs.map((run) => cell(run.draw_rate))],
      ["Turns", ...runs.map((run) => run.turns.value.toFixed(1))],
      ["Battles", ...runs.map((run) => run.battles.toLocaleString("en"))],
    ], { class: "figures" }),
    hint(`Intervals are 95%. Seed ${result.first.seed}.`, left.length > 0 && ` Not modelled: ${left.join(", ")}.`),
  ];
}

function battles(ruleSet, trial, units, maps, leaving) {
  const outcome = h("div", { "aria-live": "polite" });
  const c = controls(trial, () => remember("trial", trial));
  const names = units.filter((unit) => unit.rule_set === ruleSet).map((unit) => [unit.id, unit.name]);
  const go = button("Simulate", simulate, { class: "primary" });

  async function simulate() {
    const sides = [trial.first, trial.second].map((unit) => ({ units: [{ unit }] }));
    const request = { scenario: { rule_set: ruleSet, map: trial.map, sides }, rules: houseRules(), battles: trial.battles };
    let run = await act("runs", request);
    const cancel = () => act(`runs/${run.id}`, undefined, "DELETE");
    const bar = h("progress", { "aria-label": "Battles played" });
    go.disabled = true;
    fill(outcome, row(bar, button("Cancel", cancel)));
    try {
      while (run.state === "running") {
        if (leaving.aborted) return await cancel();
        if (run.done) bar.value = run.done / run.total;
        await pause(200);
        run = await api(`runs/${run.id}`);
      }
      fill(outcome, run.state === "cancelled" && hint("Cancelled. This is what had finished."), run.error ? problem(run.error) : wins(run.result, flatten(request.rules).length > 0));
    } finally {
      go.disabled = false;
    }
  }

  return card("Whole battles",
    h("div", { class: "fields" }, c.select("first", "Blue", names), c.select("second", "Red", names), c.select("map", "Map", maps),
      c.select("battles", "Battles", [200, 1000, 4000, 20000, 200000].map((number) => [number, number.toLocaleString("en")]))),
    row(go), outcome);
}

export async function labPage(page, _, leaving) {
  const [defaults, { units }, { maps, rules: files }] = await Promise.all([api("rules", {}), api("units?most=100000"), api("library")]);
  const ruleSet = remembered("set") === "powersuit" ? "powersuit" : "mmcams";
  const trial = remembered("trial", { ...STARTS[ruleSet], map: "Meadow", battles: 4000 });
  const mechs = ruleSet === "mmcams";
  const rows = mechs ? Object.fromEntries(defaults.launchers.map((launcher) => [launcher.key, launcher])) : defaults.pods;
  const [odds, figures, keep] = [h("div"), h("div", { class: "fields" }), h("div")];

  const update = latest(async () => {
    if (!page.isConnected) return;
    const rules = houseRules();
    const question = mechs
      ? { flights: [trial.weapon], to_hit: trial.to_hit, ams: trial.ams }
      : { salvos: [Math.min(6, rows[trial.weapon].missiles)], pod: trial.weapon, skill: 14, defence: 14, smoke: trial.smoke };
    const save = async () => download("house-rules.toml", (await api("rules/file", { rules })).text);
    remember("trial", trial);
    fill(keep, row(button("Download the rules file", save), h("a", { class: "button", href: address("play") }, "Play with these rules")));
    try {
      const [ours, usual] = await Promise.all([rules, {}].map((changes) => api(`${ruleSet}/odds`, { ...question, rules: changes })));
      const columns = [flatten(rules).length && { label: "Your rules", odds: ours }, { label: "Default", odds: usual },
        usual.standard && { label: "Standard", odds: usual.standard }];
      fill(odds, oddsPanel(columns.filter(Boolean), odds.clientWidth), working(ours));
    } catch (error) {
      fill(odds, problem(error.message));
    }
  });

  function drawFigures() {
    const section = mechs ? "launchers" : "pods";
    fill(figures, (mechs ? LAUNCHER_KEYS : POD_KEYS).map(([key, source, label]) => {
      const usual = rows[trial.weapon][source];
      const entry = { value: houseRules()[section]?.[trial.weapon]?.[key] ?? usual };
      const store = () => {
        setRule([section, trial.weapon, key], entry.value, usual);
        update();
      };
      return controls(entry, store).stepper("value", label, key === "wa" ? -20 : 0, 100);
    }));
  }

  function switchTo(other) {
    remember("trial", null);
    remember("set", other);
    labPage(page, _, leaving);
  }

  const c = controls(trial, (key) => {
    if (key === "weapon") drawFigures();
    update();
  });
  drawFigures();
  fill(page, h("h1", { class: "unseen" }, "The lab"),
    card("Change a rule",
      choices("Rule set", [["mmcams", "MMCAMS"], ["powersuit", "Powersuit"]], ruleSet, switchTo),
      rulesFileControl(files, () => labPage(page, _, leaving)), rulingControls(ruleSet, defaults.rulings, update),
      h("h3", {}, mechs ? "A launcher's numbers" : "A pod's numbers"),
      h("div", { class: "fields" }, c.select("weapon", mechs ? "Launcher" : "Pod", Object.keys(rows))), figures, keep),
    h("div", { class: "stack" },
      card("Exact odds", row(mechs ? [c.stepper("to_hit", "Needs to hit", 2, 12), c.toggle("ams", "AMS")] : c.toggle("smoke", "Smoke")), odds),
      battles(ruleSet, trial, units, maps, leaving)));
  await update();
}

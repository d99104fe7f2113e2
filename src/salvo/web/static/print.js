// Pages for paper: a record sheet with the tables that it needs, and the rules in force.

import { address, api, flatten, houseRules, remember, remembered } from "./api.js";
import { button, choices, fill, h, hint, row, signed, table } from "./dom.js";
import { sheet } from "./sheet.js";

const ROLLS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const TITLES = { mmcams: "MMCAMS", powersuit: "Powersuit missiles" };

const PAGE_HEIGHT = (255 * 96) / 25.4;

addEventListener("beforeprint", () => {
  document.documentElement.classList.toggle("printing", !!document.querySelector(".paper"));
  for (const paper of document.querySelectorAll(".paper")) {
    for (let zoom = 1; zoom > 0.4 && paper.getBoundingClientRect().height > PAGE_HEIGHT; zoom -= 0.02) paper.style.zoom = zoom;
  }
});
addEventListener("afterprint", () => {
  document.documentElement.classList.remove("printing");
  for (const paper of document.querySelectorAll(".paper")) paper.style.zoom = "";
});

const byRoll = (rows) => table(["2d6", ...ROLLS.map(String)], rows, { class: "rolls" });
const block = (title, ...content) => h("div", {}, h("h3", {}, title), content);
const damageTable = (launchers) =>
  block("Damage of one missile, and what an AMS takes off it",
    byRoll(launchers.map((launcher) => [launcher.name, ...launcher.damage_by_roll])));
const locationTable = ({ hit_locations: { shot } }) =>
  block("Hit location", byRoll([["Front, rear", ...shot.front], ["Left", ...shot.left], ["Right", ...shot.right]]));
const standIns = ({ stand_ins: steps }) =>
  hint(`A damaged missile stands in as: ${steps.map((step) => `${step.kind ? `an ${step.kind} with ` : ""}${step.from}+ points, ${step.launcher}`).join("; ")}.`);

function heatLine({ heat }) {
  const steps = (scale, word) => scale.map(([from, value]) => `${word(value)} at ${from}`).join(", ");
  const avoid = (value) => (value > 12 ? "certain" : `${value}+`);
  return hint(`Heat: −1 MP per ${heat.per_walking_point}. To hit ${steps(heat.to_hit, signed)}. `,
    `Shutdown avoided on ${steps(heat.shutdown, avoid)}. Ammunition holds on ${steps(heat.explosion, avoid)}.`);
}

const suitLocations = ({ powersuit: { locations } }) =>
  block("Hit location", table(["Roll", ...locations.map((_, index) => String(index + 1))], [["Limb", ...locations]]));

const ruleList = (handout, ruleSet) =>
  h("dl", { class: "rule-list" }, Object.entries(handout.summaries[ruleSet]).map(([rule, text]) =>
    h("div", { id: rule }, h("dt", {}, rule), h("dd", {}, text))));

function unitPaper(unit, handout) {
  const carried = handout.launchers.filter((launcher) => unit.launchers?.includes(launcher.name));
  const sizes = [...new Set(unit.weapons.map((weapon) => weapon.column).filter(Boolean))];
  return h("article", { class: "paper" }, sheet(unit, { paper: true, heat: handout.heat }),
    unit.tons
      ? [heatLine(handout), carried.length > 0 && [damageTable(carried), standIns(handout)],
          sizes.length > 0 && block("Missile Hits, for its other weapons",
            byRoll(sizes.map((size) => [String(size), ...handout.missile_hits[size]]))),
          locationTable(handout)]
      : suitLocations(handout));
}

function rulesPaper(ruleSet, handout) {
  const changes = flatten(handout.changes);
  const launchers = handout.launchers.map((x) =>
    [x.name, x.max_damage, x.heat, x.minimum_range || "–", x.ranges.join("/"), x.slots, x.tons, x.missiles_per_ton]);
  const weapons = Object.entries({ ...handout.pods, ...handout.guns }).map(([name, x]) =>
    [name, signed(x.wa), x.range, x.kills, x.burst ?? "–", x.missiles ?? x.shots ?? "–"]);
  return h("article", { class: "paper" },
    h("h2", {}, `${TITLES[ruleSet]}: the rules in force`),
    hint(changes.length ? `House rules: ${changes.join(", ")}.` : "With Salvo's default rulings.", " The rules are the work of unknown fans."),
    ruleList(handout, ruleSet),
    ruleSet === "mmcams"
      ? [block("Launchers", table(["", "Max", "Heat", "Min", "Ranges", "Slots", "Tons", "Per ton"], launchers)),
          damageTable(handout.launchers.filter((x) => !x.key.startsWith("SRK"))), standIns(handout)]
      : [block("Pods and guns", table(["", "WA", "Range", "Kills", "Burst", "Load"], weapons)), suitLocations(handout)]);
}

const printButton = () => button("Print", () => print(), { class: "primary" });

export async function rulesPage(page, rule) {
  const handout = await api("rules", { rules: houseRules() });
  const ruleSet = rule ? (rule.startsWith("P") ? "powersuit" : "mmcams") : remembered("set") === "powersuit" ? "powersuit" : "mmcams";
  const switchTo = (other) => {
    remember("set", other);
    rulesPage(page, "");
  };
  fill(page, h("h1", { class: "unseen" }, "The rules"),
    h("div", { class: "tools" }, choices("Rule set", [["mmcams", "MMCAMS"], ["powersuit", "Powersuit"]], ruleSet, switchTo), printButton()),
    rulesPaper(ruleSet, handout));
  const linked = rule && document.getElementById(rule);
  if (linked) {
    linked.classList.add("linked");
    linked.scrollIntoView({ block: "center" });
  }
}

export async function printPage(page) {
  const rules = houseRules();
  const handout = await api("rules", { rules });
  const units = await Promise.all(remembered("units", []).map((unit) => api("units/sheet", { unit, rules })));
  const ruleSets = new Set(units.map((unit) => (unit.tons ? "mmcams" : "powersuit")));
  fill(page, h("h1", { class: "unseen" }, "Print"),
    h("div", { class: "tools" }, row(printButton(), h("a", { class: "button", href: address("units") }, "Choose other units")),
      hint("A sheet to a page, then the rules. They fit A4 and Letter.")),
    units.map((unit) => unitPaper(unit, handout)), [...ruleSets].map((ruleSet) => rulesPaper(ruleSet, handout)));
}

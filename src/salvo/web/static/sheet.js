// Record sheets. Given `edit`, every value is a button that overrides it.

import { button, h, hint, more, signed, table } from "./dom.js";

const SUIT_PLACES = { head: "HD", torso: "CT", "left arm": "LA", "right arm": "RA", "left leg": "LL", "right leg": "RL" };

function value(edit, label, name, shown, current = shown) {
  if (!edit) return h("span", { class: "value" }, shown);
  return button(shown, () => edit(label, name, current), { class: "value", "aria-label": `${label}: ${shown}` });
}

function gauge(edit, label, name, letter, [left, full], pips) {
  const fraction = h("i");
  fraction.style.width = `${full ? Math.min(100, (100 * left) / full) : 0}%`;
  return h("div", { class: `gauge ${left < full ? "hurt" : ""}` },
    h("small", { "aria-hidden": "true" }, letter),
    value(edit, label, name, left === full ? String(left) : `${left}/${full}`, left),
    pips ? h("span", { class: "pips" }, "○".repeat(left)) : h("span", { class: "bar" }, fraction));
}

function body(unit, edit, pips) {
  const part = (place) => {
    const code = place.code ?? SUIT_PLACES[place.name];
    const layers = place.code
      ? [["armour", "A"], ["rear", "R"], ["structure", "S"]].filter(([layer]) => place[layer])
      : [["sp", "SP"], ["kills", "K"]];
    const lost = !(place.structure ?? place.kills)[0];
    return h("div", { class: `limb at-${code} ${lost ? "lost" : ""}` },
      h("b", { title: place.name }, place.code ?? place.name, lost && " ✕"),
      layers.map(([layer, letter]) =>
        gauge(edit, `${place.name} ${layer}`, `${layer}.${place.code ?? place.name}`, letter, place[layer], pips)));
  };
  const key = unit.tons ? "A armour, R rear armour, S structure" : "SP stopping power, K kills";
  return [h("div", { class: `figure ${unit.tons ? "mech" : "suit"}` }, unit.locations.map(part)), hint(key)];
}

function heatScale(unit, heat) {
  const effects = (level) =>
    [["to_hit", "+", ""], ["shutdown", "shutdown ", "+"], ["explosion", "ammo ", "+"]].flatMap(([key, before, after]) =>
      heat[key].filter(([from]) => from === level).map(([, number]) => before + number + after));
  const cells = Array.from({ length: 30 }, (_, index) =>
    h("span", {
      class: `${index < unit.heat ? "hot" : ""} ${effects(index + 1).length ? "notch" : ""}`,
      title: [index + 1, ...effects(index + 1)].join(" "),
    }, (index + 1) % 5 ? "" : index + 1));
  return h("div", { class: "heat", role: "img", "aria-label": `Heat ${unit.heat} of 30` }, cells);
}

const rounds = (edit, paper, label, { number, left, full }) =>
  paper ? h("span", { class: "pips" }, left > 50 ? `${left} ________` : "○".repeat(left))
    : value(edit, label, `ammo.${number}`, `${left}/${full}`, left);

function facts(entries) {
  const shown = entries.filter(Boolean).map(([label, content]) => h("div", {}, h("dt", {}, label), h("dd", {}, content)));
  return h("dl", { class: "facts" }, shown);
}

function slots(unit, edit) {
  const slot = (place, { slot: number, name, hit }) => {
    const text = `${number} ${name}`;
    const attributes = { class: `slot ${hit ? "hit" : ""}`, "aria-pressed": String(hit) };
    const toggle = () => edit(text, `slot.${place.code}.${number}`, hit ? "ok" : "hit", true);
    return edit ? button(text, toggle, attributes) : h("span", { class: attributes.class }, text);
  };
  return h("div", { class: "slots" }, unit.locations.map((place) =>
    h("div", {}, h("b", {}, place.name, place.case && ` (${place.case})`), place.slots.map((x) => slot(place, x)))));
}

function mechSheet(unit, { edit, heat, paper }) {
  const weapons = unit.weapons.map((weapon) => [
    [`${weapon.number} ${weapon.name}`, weapon.notes.length > 0 && h("small", {}, ` ${weapon.notes.join(", ")}`)],
    weapon.location, weapon.heat, weapon.damage,
    weapon.ranges[2] ? [weapon.minimum_range > 0 && h("small", {}, `min ${weapon.minimum_range} `), weapon.ranges.join("/")] : "",
  ]);
  const bins = unit.bins.map((bin) => [
    bin.name, bin.location,
    rounds(edit, paper, `Bin ${bin.number}, ${bin.name}`, bin),
    bin.explodes_for,
  ]);
  const own = (label, name) => [label, value(edit, label, name, String(unit[name]))];
  const left = [...unit.not_modelled.map((entry) => entry.name), ...unit.quirks.map((quirk) => `quirk ${quirk}`)];
  return [
    facts([
      ["Tons", unit.tons], ["Move", `${unit.walk}/${unit.run}/${unit.jump}`], own("Gunnery", "gunnery"),
      own("Piloting", "piloting"), paper ? ["Wounds", "○○○○○○"] : own("Wounds", "wounds"),
      !paper && ["Heat", [own("Heat", "heat")[1], unit.heat_this_turn > 0 && ` ${signed(unit.heat_this_turn)}`]],
      ["Sinks shed", unit.heat_sinks],
    ]),
    heat && heatScale(unit, heat),
    h("div", { class: "sheet-body" },
      h("div", {}, body(unit, edit, paper)),
      h("div", {},
        weapons.length > 0 && table(["Weapon", "In", "Heat", "Damage", "Range"], weapons),
        bins.length > 0 && table(["Ammunition", "In", "Rounds", "Blast"], bins))),
    paper ? slots(unit) : more("Critical slots", slots(unit, edit)),
    left.length > 0 && hint(`Not modelled: ${left.join(", ")}.`),
  ];
}

function suitSheet(unit, { edit, paper }) {
  const weapons = unit.weapons.map((weapon) => [
    [weapon.name, h("small", {}, " ", [weapon.location, weapon.burst && `burst ${weapon.burst}`,
      weapon.antimissile && "antimissile", weapon.link && `link ${weapon.link}`, weapon.lost && "lost"].filter(Boolean).join(", "))],
    signed(weapon.wa), weapon.range, weapon.kills,
    weapon.full ? rounds(edit, paper, `Weapon ${weapon.number}, ${weapon.name}`, weapon) : "–",
  ]);
  const own = (label, number) => number !== undefined && [label, value(edit, label, label.toLowerCase(), String(number))];
  const systems = [unit.kind, unit.gravitic_pipes && "gravitic pipes", unit.forcefield && "forcefield"];
  return [
    facts([
      own("Actions", unit.actions), own("Reserved", unit.reserved), own("Borrowed", unit.borrowed), own("Move", unit.move),
      own("Missiles", unit.pilot.missiles), own("Gunnery", unit.pilot.gunnery), own("Evasion", unit.pilot.evasion),
      own("Smoke", unit.smoke),
    ]),
    h("div", { class: "sheet-body" },
      h("div", {}, body(unit, edit, paper)),
      h("div", {}, weapons.length > 0 && table(["Weapon", "WA", "Range", "Kills", "Left"], weapons),
        hint(systems.filter(Boolean).join(", ")))),
  ];
}

/** Options: `edit(label, name, value, atOnce)`, the rules' `heat` table, and `paper` for print. */
export function sheet(unit, options = {}) {
  return h("div", { class: "sheet" },
    h("h3", {}, unit.name, unit.status.map((state) => h("span", { class: "tag" }, state))),
    (unit.tons ? mechSheet : suitSheet)(unit, options));
}

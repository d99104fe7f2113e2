// The units in the library: their sheets, printing them, and a form for making powersuits.

import { act, address, api, houseRules } from "./api.js";
import { button, card, controls, fill, h, hint, row, toast } from "./dom.js";
import { dropZone, unitSearch } from "./library.js";
import { sheet } from "./sheet.js";

const LIMBS = ["head", "torso", "right arm", "left arm", "right leg", "left leg"];

const blankSuit = () => ({
  name: "", kind: "powersuit", move: 5, smoke: 1,
  pilot: { missiles: 12, gunnery: 12, evasion: 12, initiative: 12 },
  body: { head: { sp: 2, kills: 4 }, torso: { sp: 2, kills: 8 }, arms: { sp: 1, kills: 4 }, legs: { sp: 2, kills: 5 } },
  weapons: [],
});

function suitForm(design, replaces, catalogue, saved) {
  const c = controls(design);
  const pilot = controls((design.pilot ??= {}));
  const names = Object.keys({ ...catalogue.pods, ...catalogue.guns, ...design.pods, ...design.guns });
  const weapons = h("div");
  const edit = (change) => () => {
    change(design.weapons);
    drawWeapons();
  };
  const drawWeapons = () =>
    fill(weapons, (design.weapons ??= []).map((weapon, index) => {
      const w = controls(weapon);
      weapon.location ??= "torso";
      return h("div", { class: "item" },
        h("div", { class: "fields" }, w.select("name", `Weapon ${index + 1}`, names), w.select("location", `Location ${index + 1}`, LIMBS),
          w.text("link", `Link ${index + 1}`, { placeholder: "Not linked" })),
        button("×", edit((list) => list.splice(index, 1)), { class: "quiet", "aria-label": `Remove weapon ${index + 1}` }));
    }), row(button("+ Weapon", edit((list) => list.push({ name: names[0] })))));
  async function onsubmit(event) {
    event.preventDefault();
    const { id } = await act("units", { design, replaces });
    toast(`Saved as ${id}.`);
    saved(id);
  }
  drawWeapons();
  return h("form", { onsubmit },
    h("h2", {}, replaces ? "Edit the unit" : "A new unit"),
    h("div", { class: "fields" }, c.text("name", "Name", { required: true }), c.select("kind", "Kind", ["powersuit", "mech", "on foot"]),
      c.number("move", "Move", { min: 0, required: true }), c.number("smoke", "Smoke pods", { min: 0 })),
    row(c.toggle("gravitic_pipes", "Gravitic pipes"), c.toggle("forcefield", "Forcefield")),
    h("h3", {}, "Pilot"),
    h("div", { class: "fields" }, ["Missiles", "Gunnery", "Evasion", "Initiative"].map((skill) => pilot.number(skill.toLowerCase(), skill))),
    h("h3", {}, "Body"),
    h("div", { class: "fields" }, Object.entries(design.body).map(([limb, figures]) =>
      [controls(figures).number("sp", `${limb} SP`, { min: 0, required: true }), controls(figures).number("kills", `${limb} kills`, { min: 1, required: true })])),
    h("h3", {}, "Weapons"), hint("Weapons with the same link fire as one action."), weapons,
    row(h("button", { class: "primary" }, "Save")));
}

export async function unitsPage(page) {
  const rules = houseRules();
  const handout = await api("rules", { rules });
  const shown = h("div");
  const printing = [];
  const printLink = h("div");

  function toPrint(id) {
    printing.push(id);
    fill(printLink, row(h("a", { class: "button primary", href: address("print", { units: printing }) }, `Print ${printing.length} with the rules`)));
  }

  function form(design, replaces) {
    fill(shown, suitForm(design, replaces, handout, (id) => {
      search.refresh();
      view(id);
    }));
    shown.scrollIntoView({ block: "nearest" });
  }

  async function view(id, scroll = true) {
    const unit = await api("units/sheet", { unit: id, rules });
    // A built-in unit's id has no suffix, and editing one makes a copy.
    const own = id.endsWith(".toml");
    const edit = () => form(own ? unit.design : { ...unit.design, name: `${unit.name} II` }, own ? id : null);
    fill(shown, sheet(unit, { heat: handout.heat }), row(
      h("a", { class: "button", href: address("print", { units: [id] }) }, "Print this sheet"),
      unit.design && button(own ? "Edit" : "Edit a copy", edit)));
    if (scroll) shown.scrollIntoView({ block: "nearest" });
  }

  const search = unitSearch(() => "", (unit) => [["View", () => view(unit.id)], ["+ Print", () => toPrint(unit.id)]]);
  fill(page, h("h1", { class: "unseen" }, "Units"),
    h("div", { class: "stack" },
      card("Units", search.element, printLink, row(button("Make a powersuit", () => form(blankSuit(), null)))),
      card("Your own files", dropZone(search.refresh))),
    card(null, shown));
  await view("Ballista", false);
}

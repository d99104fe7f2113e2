// Controls for the named rulings. They edit the house rules in the address bar.

import { houseRules, remember } from "./api.js";
import { controls, h } from "./dom.js";

const RULINGS = {
  mmcams: [
    ["stand_in", "Damaged missiles (M14)", ["capped", "literal", "column"]],
    ["ams_flights", "Flights an AMS takes (M17)", ["every", "one"]],
    ["narc", "NARC (M9)", ["printed", "beacon"]],
    ["ams_ammo_dice", "AMS shots a flight (M16)", ["1d6", "1d3", "2d6", "1d1"]],
    ["standard_ams", "AMS against standard", ["modern", "1990s"]],
  ],
  powersuit: [
    ["smoke_modifier", "Smoke (P10)", [-2, -3, -4, -5, -6, -8, -10]],
    ["smoke_may_borrow", "Smoke may borrow (P8)", [false, true]],
    ["powersuit_die", "The die", ["d10!3", "1d10", "2d6", "1d20"]],
  ],
};

/** Set one value, by its path, in the house rules. One that is the default is taken out. */
export function setRule(path, value, usual) {
  const put = (table, [key, ...rest]) => {
    const inner = rest.length ? put({ ...table[key] }, rest) : value;
    if (rest.length ? Object.keys(inner).length : value !== usual && value !== undefined) table[key] = inner;
    else delete table[key];
    return table;
  };
  remember("rules", put(houseRules(), path));
}

export function rulingControls(ruleSet, defaults, changed = () => {}) {
  return h("div", { class: "fields" }, RULINGS[ruleSet].map(([key, label, values]) => {
    const current = houseRules()[key] ?? defaults[key];
    const options = [...new Set([...values, current])];
    const chosen = { index: options.indexOf(current) };
    const store = () => {
      setRule([key], options[chosen.index], defaults[key]);
      changed();
    };
    const name = (value) => ({ true: "yes", false: "no" })[value] ?? String(value);
    return controls(chosen, store).select("index", label, options.map((value, index) => [index, name(value)]));
  }));
}

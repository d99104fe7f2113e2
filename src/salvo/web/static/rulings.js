// Controls for the named rulings. They edit the house rules in the address bar.

import { houseRules, remember } from "./api.js";
import { controls, h } from "./dom.js";

const RULINGS = {
  mmcams: [
    ["stand_in", "A damaged missile does (M14)", ["capped", "literal", "column"]],
    ["ams_flights", "An AMS takes (M17)", ["every", "one"]],
    ["narc", "NARC fires (M9)", ["printed", "beacon"]],
    ["standard_ams", "Against standard missiles", ["modern", "1990s"]],
    ["ams_ammo_dice", "AMS shots a flight (M16)", ["1d6", "1d3", "2d6", "1d1"]],
    ["clan_ams_ammo_dice", "Clan AMS shots (M16)", ["2d6", "1d6", "1d3", "1d1"]],
  ],
  powersuit: [
    ["smoke_modifier", "Smoke gives (P10)", [-2, -3, -4, -5, -6, -8, -10]],
    ["smoke_may_borrow", "Smoke may borrow an action (P8)", [false, true]],
    ["powersuit_die", "The die", ["d10!3", "1d10", "2d6", "1d20"]],
  ],
};
const WORDS = {
  capped: "Its stand-in's damage, capped", literal: "Its stand-in's damage", column: "A smaller column's damage",
  every: "Every flight", one: "One flight a turn", printed: "Missiles that leave beacons", beacon: "One harmless pod",
  modern: "Today's AMS", "1990s": "The AMS of the 1990s", "d10!3": "d10, rolling 10s again", true: "Yes", false: "No",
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

/** Puts one of the uploaded rules files in force. */
export function rulesFileControl(files, changed) {
  const chosen = {};
  const use = () => {
    const { format: _, ...changes } = chosen.file?.changes ?? {};
    remember("rules", changes);
    changed();
  };
  return files.length > 0 && controls(chosen, use).select("file", "Use a rules file", [["", "Choose one"], ...files.map((file) => [file, file.id])]);
}

export function rulingControls(ruleSet, defaults, changed = () => {}) {
  return h("div", { class: "fields rulings" }, RULINGS[ruleSet].map(([key, label, values]) => {
    const current = houseRules()[key] ?? defaults[key];
    const options = [...new Set([...values, current])];
    const chosen = { index: options.indexOf(current) };
    const store = () => {
      setRule([key], options[chosen.index], defaults[key]);
      changed();
    };
    return controls(chosen, store).select("index", label, options.map((value, index) => [index, WORDS[value] ?? String(value)]));
  }));
}

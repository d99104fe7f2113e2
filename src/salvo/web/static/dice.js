// One grid for physical dice, a row for each missile or salvo. Salvo rolls whatever is left blank.

import { Refusal } from "./api.js";
import { fill, h, hint, table } from "./dom.js";

const NAMES = { ams: "AMS", "ams-ammo": "AMS shots", "scatter-direction": "Direction", "scatter-distance": "Scatter" };
const title = (purpose) => NAMES[purpose] ?? purpose[0].toUpperCase() + purpose.slice(1);

export function numbers(text) {
  const words = text.split(/[\s,]+/).filter(Boolean);
  if (!words.every((word) => /^\d+$/.test(word))) throw new Refusal(`“${text}” isn't a roll. Type the dice's total.`, 422);
  return words.map(Number);
}

export class DiceGrid {
  element = h("div", { class: "dice" });
  #shape = "";

  show(rows) {
    if (JSON.stringify(rows) === this.#shape) return;
    this.#shape = JSON.stringify(rows);
    const purposes = [...new Set(rows.flatMap((row) => Object.keys(row.cells)))];
    const cell = (row, purpose) =>
      row.cells[purpose]
        ? h("input", {
            name: row.cells[purpose], inputmode: "numeric", autocomplete: "off",
            "aria-label": `${row.label} ${title(purpose)}`,
          })
        : "";
    const body = rows.map((row) => [row.label, ...purposes.map((purpose) => cell(row, purpose))]);
    fill(this.element, table(["", ...purposes.map(title)], body),
      hint("Type each roll's total, before modifiers. Blank ones are rolled for you."));
  }

  rolls() {
    const typed = [...this.element.querySelectorAll("input")].filter((box) => box.value.trim());
    return Object.fromEntries(typed.map((box) => [box.name, numbers(box.value)]));
  }

  clear() {
    for (const box of this.element.querySelectorAll("input")) box.value = "";
  }
}

// Physical dice: a grid to fill in before an attack, and boxes for the rolls that are waiting.

import { Refusal } from "./api.js";
import { button, fill, h, hint, problem, row, table } from "./dom.js";

const NAMES = { ams: "AMS", "ams-ammo": "AMS shots", "scatter-direction": "Direction", "scatter-distance": "Scatter" };
const title = (purpose) => NAMES[purpose] ?? purpose[0].toUpperCase() + purpose.slice(1);

const notARoll = (text) => new Refusal(`“${text}” isn't a roll. Type the dice's total, or each die like 3+4.`, 422);

export function numbers(text) {
  const words = text.replace(/\s*\+\s*/g, "+").split(/[\s,]+/).filter(Boolean);
  if (!words.every((word) => /^\d+(\+\d+)*$/.test(word))) throw notARoll(text);
  return words.map((word) => word.split("+").reduce((sum, die) => sum + Number(die), 0));
}

// A phone's "numeric" keypad has no plus sign.
const ROLL_BOX = { inputmode: "tel", autocomplete: "off" };

export class DiceGrid {
  element = h("div", { class: "dice" });
  #shape = "";

  show(rows) {
    if (JSON.stringify(rows) === this.#shape) return;
    this.#shape = JSON.stringify(rows);
    const purposes = [...new Set(rows.flatMap((row) => Object.keys(row.cells)))];
    const cell = (row, purpose) =>
      row.cells[purpose]
        ? h("input", { name: row.cells[purpose], ...ROLL_BOX, "aria-label": `${row.label} ${title(purpose)}` })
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

const nameOf = (roll) => [title(roll.purpose), roll.for].filter(Boolean).join(" for ");

/** Two launchers of one kind give rolls of one name, which are then numbered. */
function labelsFor(rolls) {
  const names = rolls.map(nameOf);
  const count = (name, end) => names.slice(0, end).filter((other) => other === name).length;
  return names.map((name, index) => (count(name) > 1 ? `${name} (${count(name, index + 1)} of ${count(name)})` : name));
}

function inWords(dice) {
  const [, die, sides, most] = dice.match(/^1?(d(\d+))!(\d+)$/) ?? [];
  return die ? `${die}, and another on a ${sides}, up to ${most} more` : dice;
}

function totalIn(box, roll) {
  const [total = null, ...others] = numbers(box.value);
  if (others.length) throw notARoll(box.value);
  if (total === null || (roll.lowest <= total && total <= roll.highest)) return total;
  throw new Refusal(`${roll.dice} can't roll ${total}. Type ${roll.lowest} to ${roll.highest}, before modifiers.`, 422);
}

/** A box for each roll that is waiting. `answer(values, rest)` takes null for a blank one. */
export function rollsForm(rolls, answer, typed = []) {
  const sides = [...new Set(rolls.map((roll) => roll.side))];
  const labels = labelsFor(rolls);
  const trouble = h("div");
  const boxes = rolls.map((roll, index) =>
    h("input", {
      ...ROLL_BOX, value: typed[index], "aria-label": labels[index], enterkeyhint: index + 1 < rolls.length ? "next" : "go",
      oninput: (event) => (typed[index] = event.target.value),
      // Sending the form from an earlier box would have Salvo throw all the later ones.
      onkeydown: (event) => event.key === "Enter" && !event.repeat && (boxes[index + 1] ? boxes[index + 1].focus() : enter(false)),
    }));

  function read(box, index) {
    try {
      return totalIn(box, rolls[index]);
    } catch (error) {
      box.ariaInvalid = "true";
      box.closest("label").after(trouble);
      box.select();
      throw error;
    }
  }

  async function enter(rest) {
    for (const box of boxes) box.ariaInvalid = null;
    list.after(trouble);
    fill(trouble);
    try {
      await answer(boxes.map(read), rest);
    } catch (error) {
      if (!(error instanceof Refusal) || !trouble.isConnected) throw error;
      fill(trouble, problem(error.message));
    }
  }

  // The second tap of a double one would land on the next rolls, and have Salvo throw them.
  const onTap = (rest) => (event) => event.detail < 2 && enter(rest);
  const list = h("div", { class: "roll-boxes" }, rolls.map((roll, index) =>
    h("label", {},
      h("span", {}, labels[index], h("small", {}, sides.length > 1 && `${roll.side} · `, inWords(roll.dice),
        roll.needs !== null && [" · ", h("b", {}, `needs ${roll.needs}`)])),
      boxes[index])));
  return h("div", { class: "question", role: "group", "aria-label": "Dice to throw" },
    h("h3", {}, `${sides.join(" and ")}: throw your dice`), list,
    row(button("Enter rolls", onTap(false), { class: "primary" }), button("Roll the rest", onTap(true))),
    hint("Type each total before modifiers, or the dice like 3+4. Salvo throws any that you leave blank. “Roll the rest” has it throw those that follow from these, too."));
}

/** A game's forms for waiting rolls. Each is kept, so that no redraw loses what has been typed. */
export class WaitingRolls {
  #forms = new Map();
  #last = null;

  form({ step, question: { rolls } }, answer) {
    const key = JSON.stringify([step, rolls]);
    if (!this.#forms.has(key)) {
      const form = { step, rolls, typed: this.#stillWanted(step, rolls), sent: false };
      const send = (values, rest) => {
        form.sent = true;
        return answer(values, rest);
      };
      form.element = rollsForm(rolls, send, form.typed);
      this.#forms.set(key, form);
    }
    this.#last = this.#forms.get(key);
    return this.#last.element;
  }

  /** Someone else may have given only the first few. A form that was sent from here gave them all. */
  #stillWanted(step, rolls) {
    const last = this.#last;
    const given = last && !last.sent && step > last.step ? last.rolls.length - rolls.length : 0;
    const same = given > 0 && rolls.every((roll, index) => nameOf(roll) === nameOf(last.rolls[given + index]));
    return same ? last.typed.slice(given) : [];
  }
}

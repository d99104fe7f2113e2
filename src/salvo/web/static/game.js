// A whole game: the map, orders, sheets and log, kept in step with every other device.

import { Refusal, act, api, isLost, latest, pause } from "./api.js";
import { WaitingRolls, numbers } from "./dice.js";
import { button, card, controls, dialog, download, fill, h, hint, more, row, toast } from "./dom.js";
import { HexMap } from "./hexmap.js";
import { logLines, passages } from "./log.js";
import { orders } from "./orders.js";
import { animate, badge, drawOverlay } from "./overlay.js";
import { sheet } from "./sheet.js";

const FOLLOW_MS = 500;
const STEPS_SHOWN = 30;

/** What this device has chosen, on top of the game that the server holds. */
class Table {
  reach = [];
  legalFire = [];
  said = {};
  action = null;
  latestEvents = [];
  waitingRolls = new WaitingRolls();
  #drafts = new Map();

  constructor(name, view, redraw) {
    Object.assign(this, { path: `games/${encodeURIComponent(name)}`, view, redraw });
  }

  get unit() {
    return this.view.units[this.unitNumber - 1];
  }

  get target() {
    const enemies = this.view.units.filter((other) => !other.out && other.team !== this.unit?.team);
    const chosen = this.view.units[this.targetNumber - 1];
    // One unit's enemy may be the next one's friend, which is a target only if picked from its list.
    const meant = enemies.includes(chosen) || (this.listedFor === this.unitNumber && chosen && !chosen.out && chosen !== this.unit);
    return meant ? chosen : enemies[0];
  }

  get atAFriend() {
    return !this.targetHex && this.target?.team === this.unit.team;
  }

  get moving() {
    return !this.view.over && !this.view.question && (this.view.phase === "movement" || (this.view.phase === "actions" && this.action === "move"));
  }

  /** An order that is being put together. It outlasts other players' commands, but not this device's. */
  draft(about, fresh) {
    const key = [this.view.turn, this.view.phase, this.unitNumber, this.targetHex ?? this.target?.number, about].join();
    if (!this.#drafts.has(key)) this.#drafts.set(key, fresh);
    return this.#drafts.get(key);
  }

  /** Take a new view, and turn to a unit whose go it is. */
  follow(view, own) {
    const place = () => [this.view?.turn, this.view?.phase, this.unitNumber].join();
    const before = place();
    const waiting = (unit) => view.question ? unit.name === view.question.unit : !unit.out && !view.sides[unit.team].bot && !unit.acted && unit.able !== false &&
      (!view.due || view.due === (view.phase === "actions" ? unit.name : unit.side));
    this.view = view;
    if (!this.unit || !waiting(this.unit)) this.unitNumber = view.units.find(waiting)?.number ?? this.unit?.number ?? 1;
    if (!own && place() === before) return this.redraw();
    this.#drafts.clear();
    return this.choose({ destination: null, facing: null, gait: null, targetHex: null, action: null });
  }

  choose(changes) {
    Object.assign(this, changes);
    return this.redraw();
  }

  preview = (command) => api(`${this.path}/preview`, { command });
  check = (command) => api(`${this.path}/check`, { command });
}

/** The values that can't be tapped on a sheet, as choices of `[[whose, name], label]`. */
function overridable(view, unit) {
  const own = unit.tons
    ? { facing: "Facing (N, NE…)", prone: "Prone", shutdown: "Shut down", conscious: "Pilot conscious", beacon: "NARC beacon", acted: "Has moved",
        ...Object.fromEntries(unit.bins.map((bin) => [`load.${bin.number}`, `Kind of round in bin ${bin.number}, ${bin.name}`])) }
    : { sheltered: "Sheltered", initiative: "Initiative bonus" };
  const onMap = unit.tons ? { "mines.": "Mines in a hex" } : { "zone.": "Detonation Zone in a hex", "forcefield.": "Forcefield in a hex" };
  const bots = Object.fromEntries(view.sides.map((side) => [`bot.${side.name}`, `Bot plays ${side.name}`]));
  const dice = Object.fromEntries(view.sides.map((side) => [`own_dice.${side.name}`, `${side.name} throws its own dice`]));
  const list = (whose, names) => Object.entries(names).map(([name, label]) => [[whose, name], label]);
  return [
    ...list(String(unit.number), { ...(view.map && { hex: "Hex" }), ...own, name: "Name", side: "Side", destroyed: "Destroyed" }),
    ...list("game", { turn: "The turn", ...(unit.tons && { phase: "The phase" }), ...dice, ...(view.map && { ...onMap, ...bots }) }),
  ];
}

export async function gamePage(page, name, leaving) {
  const [header, panel, roster, sheets, log] = ["turn-bar", "orders", "roster", "", "log"].map((kind) => h("div", { class: kind }));
  const redraw = latest(draw);
  const table = new Table(name, null, redraw);
  const [first, board] = await Promise.all([api(table.path), api(`${table.path}/map`)]);
  const { heat } = await api("rules", { rules: board.rules });
  table.rules = board.rules;
  const map = board.hexes && new HexMap(board, pick);
  const typed = {};
  let busy = false;
  let shownUnit = null;

  async function change(request) {
    if (busy) return false;
    page.ariaBusy = busy = true;
    try {
      const view = await request({ revision: table.view.revision });
      if (view.repeated) toast("That had reached Salvo already, and was done once.");
      // The change is made, so a failure to show it mustn't invite another. The page will catch up.
      await take(view, true).catch((error) => isLost(error) || Promise.reject(error));
      return true;
    } catch (error) {
      if (error.status === 409) await take(await api(table.path));
      throw error;
    } finally {
      page.ariaBusy = busy = false;
    }
  }

  table.play = (command, rolls) =>
    change(async (given) => {
      const outcome = await act(`${table.path}/commands`, { ...given, command, rolls: { ...otherDice(), ...rolls } });
      diceBox.querySelector("input").value = typed.dice = "";
      return outcome;
    });
  const rewind = (way) => () => change((given) => act(`${table.path}/${way}`, given));

  function otherDice() {
    const queues = (typed.dice ?? "").split(/[\s;]+(?=[a-z])/i).filter((text) => text.trim()).map((text) => text.split("="));
    if (queues.some((parts) => parts.length !== 2)) throw new Refusal("Write other dice like initiative=7,9.", 422);
    return Object.fromEntries(queues.map(([purpose, values]) => [purpose.trim(), numbers(values)]));
  }

  async function take(view, own = false) {
    const before = table.view;
    const { steps } = await api(`${table.path}/log?last=${STEPS_SHOWN}`);
    const told = passages(steps);
    table.latestEvents = told.at(-1).events.filter(({ event }) => event !== "undone");
    fill(log, told.toReversed().map(({ events }) => h("div", { class: "step" }, logLines(events, board.rules))));
    log.scrollTop = 0;
    await table.follow(view, own);
    page.dataset.revision = view.revision;
    if (view.question) panel.scrollIntoView({ block: "nearest" });
    if (own && view.question) panel.querySelector(".roll-boxes input")?.focus({ preventScroll: true });
    const finished = told.slice(0, view.question ? -1 : undefined);
    if (map && before) animate(map, finished.filter(({ step }) => step > before.step).flatMap(({ events }) => events), view);
  }

  function pick(hex) {
    const there = table.view.units.find((unit) => unit.hex === hex && !unit.out);
    const { unit, moving, view } = table;
    if (view.question && !there) return;
    if (there && there !== unit && (there.team === unit.team || view.phase === "movement")) table.choose({ unitNumber: there.number, destination: null });
    else if (there && there !== unit) table.choose({ targetNumber: there.number, listedFor: null, targetHex: null, action: "attack" });
    else if (moving || view.phase === "actions") table.choose({ destination: hex, facing: null, gait: null, action: "move" });
    else if (view.phase === "fire" && !there) table.choose({ targetHex: hex });
  }

  async function draw() {
    const { view, unit } = table;
    const aim = table.targetHex ?? table.target?.hex;
    const asking = map && unit.hex && !unit.out && !view.over;
    const query = `unit=${unit.number}`;
    table.sight = asking && aim && !table.moving && !view.question
      ? await api(`${table.path}/sight?${query}&target=${table.targetHex ?? table.target.number}`) : null;
    if (view.phase === "actions" && !view.question && table.action !== "move") {
      const legal = asking ? (await api(`${table.path}/orders?${query}`)).orders : [];
      table.legalFire = legal.filter(({ verb }) => verb === "fire");
      table.action ??= table.legalFire.length || !asking ? "attack" : "move";
    }
    const { moving } = table;
    table.reach = asking && moving ? (await api(`${table.path}/reach?${query}`)).hexes : [];
    drawHeader(view);
    fill(roster, view.units.map((other) =>
      button([badge(other), h("span", {}, other.name, h("small", {}, [other.side, other.hex, ...other.status.map((state) => state.split(":")[0])].filter(Boolean).join(" · ")))],
        () => table.choose({ unitNumber: other.number, destination: null, targetHex: null }),
        { "aria-pressed": String(other === unit), "aria-label": other.name, class: other.out ? "out" : null })));
    fill(panel, !view.question && !view.over && h("h2", {}, unit.name), orders(table));
    fill(sheets, sheet(unit, { edit, heat }), row(
      button("Override…", () => override(unit)), button("Damage…", () => damage(unit)),
      unit.weapons.some((weapon) => weapon.ams) && amsSwitch(unit)));
    if (!map) return;
    const destination = map.index.has(table.destination) ? table.destination : null;
    drawOverlay(map, view, { ...table, unit, target: moving || table.targetHex ? null : table.target, destination });
    if (shownUnit !== `${unit.number} ${unit.hex}`) map.startAt(unit.hex);
    shownUnit = `${unit.number} ${unit.hex}`;
  }

  function drawHeader(view) {
    const idle = view.over || !!view.question;
    const step = (label, verb) => button(label, () => table.play({ verb }), { disabled: idle });
    fill(header,
      h("h1", { "aria-live": "polite" }, view.prompt),
      row(button("Undo", rewind("undo"), { disabled: !view.can_undo }), button("Redo", rewind("redo"), { disabled: !view.can_redo }),
        step(view.phase === "actions" ? "Next unit" : "Next phase", "next"), step("End turn", "end-turn")));
  }

  function amsSwitch(unit) {
    const on = unit.weapons.some((weapon) => weapon.notes.includes("off"));
    return button(`Switch AMS ${on ? "on" : "off"}`, () => table.play({ verb: "ams", unit: String(unit.number), on }));
  }

  const set = (unit, name, value) => table.play({ verb: "set", unit, name, value: String(value ?? "") });

  function edit(label, name, value, atOnce) {
    const unit = String(table.unit.number);
    const entry = { value };
    if (atOnce) set(unit, name, value);
    else dialog(`Override ${label}`, controls(entry).number("value", "New value"), "Set", () => set(unit, name, entry.value));
  }

  function override(unit) {
    const values = overridable(table.view, unit);
    const entry = { what: values[0][0] };
    const c = controls(entry);
    dialog("Override anything", [c.select("what", "What", values), c.text("value", "New value"),
      hint("A switch is yes or no. For the map, give the hex and then the value, like 0507 10.")], "Set", () => {
      const [of, name] = entry.what;
      const [hex, ...value] = (entry.value ?? "").trim().split(/\s+/);
      return name.endsWith(".") ? set(of, name + hex, value.join(" ")) : set(of, name, entry.value);
    });
  }

  function damage(unit) {
    const entry = { points: 5 };
    const c = controls(entry);
    dialog(`Damage ${unit.name}`,
      [c.number("points", "Amount", { min: 1 }), c.select("location", "Location", [["", "Roll it"], ...unit.locations.map((place) => place.name)])],
      "Apply", () => table.play({ verb: "damage", unit: String(unit.number), ...entry }));
  }

  async function join() {
    const ruleSet = first.rule_set === "powersuit" ? "powersuit" : "mmcams";
    const { units } = await api(`units?most=100000&rule_set=${ruleSet}`);
    const entry = { file: units[0].id, side: first.sides[0].name };
    const c = controls(entry);
    dialog("Bring a unit in", [
      c.select("file", "Unit", units.map((unit) => [unit.id, unit.name])), c.select("side", "Side", first.sides.map((side) => side.name)),
      map && c.text("hex", "Hex", { placeholder: "Its side's edge" }),
    ], "Join", () => table.play({ verb: "join", ...entry }));
  }

  async function followOthers() {
    let lost = false;
    while (!leaving.aborted) {
      await pause(lost ? 4 * FOLLOW_MS : FOLLOW_MS);
      try {
        const view = busy || leaving.aborted ? null : await api(`${table.path}?since=${table.view.revision}`);
        if (view && !busy && view.revision > table.view.revision) await take(view);
        lost = false;
      } catch (error) {
        if (!lost) toast(error.message);
        lost = true;
      }
    }
  }

  const report = async () => download(`${name}.md`, (await api(`${table.path}/log?as_text=true`)).markdown);
  const diceBox = more("Other physical dice", controls(typed).text("dice", "For the next command", { placeholder: "initiative=7,9 piloting=5" }));
  const left = first.map?.not_modelled ?? [];
  fill(page, header,
    h("div", { class: "stack" }, map?.element, left.length > 0 && hint(`Not modelled: ${left.join("; ")}.`), roster),
    h("div", { class: "stack orders-side" },
      card(null, panel, diceBox),
      card("Log, latest first", log, row(button("Download the report", report), button("Bring a unit in…", join)))),
    card(null, sheets));
  log.tabIndex = 0;
  map?.fit();
  await take(first);
  followOthers();
}

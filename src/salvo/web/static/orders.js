// The panel in which a player gives the chosen unit its orders. The server judges every one.

import { latest } from "./api.js";
import { DiceGrid } from "./dice.js";
import { button, choices, controls, dialog, fill, h, hint, more, plural, problem, row } from "./dom.js";
import { soFar } from "./log.js";
import { atAGlance, heatAtAGlance, oddsPanel, responseAdvice, volleyAdvice, working } from "./odds.js";
import { COMPASS } from "./overlay.js";

const grid = (...children) => h("div", { class: "fields" }, children);
const primary = (label, onclick, attributes) => button(label, onclick, { class: "primary", ...attributes });

export function orders(table) {
  const { view, unit } = table;
  if (view.question) return view.question.kind === "rolls" ? rolls(table) : defence(table);
  if (view.over) return [h("p", { class: "headline" }, view.result), hint("Undo steps back into the game.")];
  if (!unit || unit.out) return hint("Choose a unit that is still in the fight.");
  if (view.phase === "actions") return suitOrders(table);
  if (!unit.able) return hint(`${unit.name} can't act: ${unit.status.join(", ")}.`);
  if (view.phase === "movement") return unit.acted ? hint(`${unit.name} has moved.`) : mechMove(table);
  return view.phase === "fire" ? mechFire(table) : blows(table);
}

function rolls({ view, play, waitingRolls, latestEvents, rules }) {
  return [soFar(latestEvents, view.question, rules), waitingRolls.form(view, (values, rest) => play({ verb: "roll", values, rest }))];
}

/** A side that throws its own dice is asked for each roll, so it has no need of the grid. */
const diceAhead = ({ view, unit }, dice) => !view.sides[unit.team].own_dice && more("Use my own dice", dice.element);

/** Give an attack, once the player has confirmed any that is at a friend. */
function attack(table, command, dice) {
  if (!table.atAFriend) return table.play(command, dice);
  const { unit, target } = table;
  return dialog("Attack a friend?", h("p", {}, `${target.name} is on the same side as ${unit.name}. The log will say so.`),
    "Attack it anyway", () => table.play({ ...command, friendly: true }, dice));
}

function defence(table) {
  const { view, play } = table;
  const { unit, attacker, moment, salvos, cost, advice, options } = view.question;
  const dice = table.draft(`defence dice ${view.step}`, new DiceGrid());
  dice.show(view.question.dice_grid);
  const answer = (command) => play({ verb: "defend", ...command }, dice.rolls());
  const counter = table.draft(`counter ${view.step}`, salvos.map(() => 0));
  const incoming = moment === "before"
    ? `${attacker} fires ${salvos.map((salvo) => salvo.size).join(" and ")} missiles.`
    : `${plural(salvos.reduce((sum, salvo) => sum + salvo.hits, 0), "missile")} will hit.`;
  return h("div", { class: "question", role: "group", "aria-label": "The defender's choice" },
    h("h3", {}, `${unit}: how do you respond?`),
    h("p", {}, `${incoming} A response costs ${cost}. The least damage is first.`),
    responseAdvice(advice, (option) => answer(option.command)),
    options.includes("counter") && more("Other counter-missiles",
      grid(salvos.map((_, index) => controls(counter).stepper(index, `Against salvo ${index + 1}`, 0, 99))),
      row(button("Launch", () => answer({ counter })))),
    diceAhead(table, dice));
}

/** The hex to move to, typed or picked on the map. */
function destinationField(table) {
  const onchange = (event) => table.choose({ destination: event.target.value.trim(), facing: null, gait: null });
  return h("label", { class: "field" }, h("span", {}, "To hex"),
    h("input", { value: table.destination, onchange, inputmode: "numeric", placeholder: "Tap the map" }));
}

function tabletopMove({ unit, play }, hazard) {
  const move = { hexes: 0 };
  const c = controls(move);
  const go = ({ hexes, gait, strength }) =>
    play({ verb: "move", unit: String(unit.number), hexes, gait, through: strength ? [strength] : [] });
  return [
    grid(c.stepper("hexes", "Hexes moved", 0, 30),
      unit.tons && c.select("gait", "How", [["", "As needed"], ["walk", "Walk"], ["run", "Run"], ["jump", "Jump"]]),
      c.number("strength", hazard, { min: 1, placeholder: "None" })),
    row(primary("Move", () => go(move))),
  ];
}

function mechMove(table) {
  const { unit, play, view } = table;
  const name = String(unit.number);
  const stay = button("Stay", () => play({ verb: "move", unit: name }));
  if (unit.prone) {
    const wanted = { facing: unit.facing };
    return [hint(`${unit.name} is prone.`), view.map && grid(controls(wanted).select("facing", "Stand facing", COMPASS)),
      row(primary("Try to stand", () => play({ verb: "stand", unit: name, ...wanted })), stay)];
  }
  if (!view.map) return tabletopMove(table, "Minefield entered");
  const gaits = table.reach.find(({ hex }) => hex === table.destination)?.gaits ?? {};
  const gait = table.gait ?? Object.keys(gaits)[0];
  const facings = gaits[gait] ?? [];
  const facing = facings.includes(table.facing) ? table.facing : gait === "jump" ? null : facings[0];
  const move = () => play({ verb: "move", unit: name, to: table.destination, gait, facing });
  return [
    hint(`Walks ${unit.walk} (W on the map), runs ${unit.run} (R), jumps ${unit.jump} (J).`),
    grid(destinationField(table)),
    gait && [
      choices("Gait", ["walk", "run", "jump"].map((way) => [way, way, !gaits[way]]), gait, (way) => table.choose({ gait: way })),
      choices("Facing", COMPASS.map((way) => [way, way, !facings.includes(way)]), facing, (way) => table.choose({ facing: way })),
    ],
    row(primary("Move", move, { disabled: !table.destination }), stay),
  ];
}

function targetField(table, hexes) {
  const { view, unit, target, targetHex } = table;
  const others = view.units.filter((other) => other !== unit && !other.out);
  const options = others.toSorted((a, b) => (a.team === unit.team) - (b.team === unit.team))
    .map((other) => [other, other.team === unit.team ? `${other.name} (friend)` : other.name]);
  const hex = hexes && (targetHex ?? (view.map ? null : "hex"));
  const chosen = { target: targetHex ?? target };
  const choose = () =>
    table.choose(chosen.target === hex ? { targetHex: hex } : { targetNumber: chosen.target.number, listedFor: unit.number, targetHex: null });
  return controls(chosen, choose).select("target", "Target", hex ? [...options, [hex, hex === "hex" ? "A hex" : `Hex ${hex}`]] : options);
}

/** With no map, the players say what a map would have. */
function circumstances({ view, said, unit }, changed) {
  const c = controls(said, changed);
  if (view.map) return [];
  said.range ??= 7;
  return [
    c.stepper("range", "Range", 1, 60),
    unit.tons && [c.number("light_woods", "Light woods", { min: 0 }), c.number("heavy_woods", "Heavy woods", { min: 0 }),
      c.select("side", "Side struck", [["", "Front"], ["left", "Left"], ["right", "Right"], ["rear", "Rear"]])],
    c.number("modifier", "Other modifier"), c.toggle("partial_cover", "Partial cover"), c.toggle("indirect", "No line of sight"),
  ];
}

/** The preview, the dice and the button that go under any choice of weapons. */
function firing(table, weapons, summarise) {
  const target = table.targetHex ?? String(table.target.number);
  const command = () => ({ verb: "fire", unit: String(table.unit.number), target, weapons: weapons(), ...table.said, ...table.draft("options", {}) });
  const summary = h("div", { class: "preview", "aria-live": "polite" });
  const [needs, odds] = [h("div"), h("div")];
  const dice = table.draft("dice", new DiceGrid());
  const fire = primary("Fire", () => attack(table, command(), dice.rolls()), { disabled: true });
  const declare = button("Declare this", () => attack(table, { ...command(), declare: true }), { disabled: true });
  const update = latest(async () => {
    try {
      const preview = await table.preview({ ...command(), friendly: table.atAFriend });
      const said = summarise(preview);
      fill(summary, weapons().length ? said : "Choose what to fire.");
      fill(needs, weapons().length > 0 && working(preview.odds));
      fill(odds, oddsPanel([{ label: "This attack", odds: preview.odds }], 340));
      dice.show(preview.odds.dice_grid);
      // To the server no weapons means all of them, which isn't what a player who chose none wants.
      fire.disabled = declare.disabled = !weapons().length;
    } catch (error) {
      fill(summary, problem(error.message));
      for (const outdated of [needs, odds]) fill(outdated);
      fire.disabled = declare.disabled = true;
    }
  });
  return { update, summary, fire, declare, extras: [needs, more("Odds", odds), diceAhead(table, dice)] };
}

/** The choices that Salvo makes for a mech unless it is told. */
function fineOptions(table, changed) {
  const { unit, view } = table;
  const c = controls(table.draft("options", {}), changed);
  const friends = view.units.filter((other) => other.team === unit.team && other !== unit && !other.out);
  return more("Spotter, twist and more",
    grid(c.select("spotter", "Spotter", [["", "The best"], ...friends.map((other) => [String(other.number), other.name])]),
      view.map && [c.select("twist", "Torso twist", [["", "The best"], "left", "none", "right"]), c.number("modifier", "Other modifier")],
      c.number("locks", "Streak locks", { min: 1, placeholder: "No limit" })),
    row(c.toggle("spotter_attacks", "The spotter also attacks"), c.toggle("spotting", "This mech also spots"),
      view.map && c.toggle("direct", "Overrule sight and arcs")));
}

function mechFire(table) {
  const { unit, play, view } = table;
  if (!table.target && !table.targetHex) return hint("There is nothing to fire at.");
  const ready = unit.weapons.filter((weapon) => !weapon.ams && !weapon.notes.some((note) => /destroyed|fired|not modelled|no ammunition|jammed/.test(note)));
  const unjam = unit.weapons.some((weapon) => weapon.notes.includes("jammed")) &&
    button("Clear the jam", () => play({ verb: "unjam", unit: String(unit.number) }));
  if (!ready.length) return [hint(`${unit.name} has nothing left to fire this turn.`), unjam];
  const draft = table.draft("weapons", { counts: {}, modes: {} });
  const { counts, modes } = draft;
  const layer = table.targetHex && ready.find((weapon) => weapon.modes.includes("Thunder"));
  if (layer) counts[layer.number] ??= 1;
  const list = h("div", { class: "weapons" });
  const advice = h("div");

  function use(plan) {
    for (const weapon of ready) counts[weapon.number] = 0;
    for (const [number, ...rest] of plan.orders.map((order) => order.split(":"))) {
      counts[number] = Number(rest.find(Number) ?? 1);
      modes[number] = rest.find((word) => !Number(word));
    }
    draft.advised = true;
    draw();
    update();
  }

  const weapons = () => ready.filter(({ number }) => counts[number]).map(({ number, rate }) =>
    [number, rate > 1 && counts[number], modes[number]].filter(Boolean).join(":"));
  const { update, summary, fire, declare, extras } = firing(table, weapons, (preview) => {
    // With no weapon chosen, the preview is of everything, and its advice then picks the weapons.
    if (!weapons().length) draft.advice = preview.advice;
    fill(advice, volleyAdvice(draft.advice ?? preview.advice, use));
    if (!draft.advised && preview.safest) use(preview.safest);
    return [atAGlance(preview.odds), ". ", heatAtAGlance(preview)];
  });

  function draw() {
    const [number, mode] = [controls(counts, update), controls(modes, update)];
    fill(list, ready.toSorted((a, b) => (b.rate > 1) - (a.rate > 1)).map((weapon) => {
      const label = `${weapon.number} ${weapon.name} (${weapon.location})`;
      counts[weapon.number] ??= 0;
      return row(weapon.rate > 1 ? number.stepper(weapon.number, label, 0, weapon.rate) : number.toggle(weapon.number, label),
        weapon.modes.length > 1 && mode.select(weapon.number, `Rounds for ${weapon.number}`, [["", "Best"], ...weapon.modes]));
    }));
  }

  draw();
  const fields = grid(targetField(table, true), circumstances(table, update));
  update();
  return [
    fields, table.sight && hint(table.sight.text), list,
    table.targetHex && row(controls(table.draft("options", {}), update).toggle("clear", "Clear its mines")),
    summary, row(fire, unjam, button("Hold fire", () => play({ verb: "pass", unit: String(unit.number) }))),
    extras, more("Advice", advice), fineOptions(table, update),
    more("Declared fire",
      hint("Declared fire is rolled with the next attack, so that an AMS can choose among all of it."),
      view.declared.map((line) => hint(`${line}.`)),
      row(declare, view.declared.length > 0 && button("Roll it all now", () => play({ verb: "resolve" })))),
  ];
}

function blows(table) {
  const { unit, target, play } = table;
  if (!target || unit.acted) return hint(`${unit.name} has no blow left to strike.`);
  const styles = Object.entries({ punch: "Punch", kick: "Kick", swing: "Swing a weapon" });
  const strike = (style) => ({ verb: "strike", unit: String(unit.number), target: String(target.number), style });
  const obstacles = h("div");
  Promise.all(styles.map(([style]) => table.check({ ...strike(style), friendly: table.atAFriend }))).then((verdicts) =>
    fill(obstacles, [...new Set(verdicts.map((verdict) => verdict.why_not))].filter(Boolean).map((why) => hint(why))));
  return [grid(targetField(table, false)),
    row(styles.map(([style, label]) => button(label, () => attack(table, strike(style)))),
      button("No blow", () => play({ verb: "pass", unit: String(unit.number) }))),
    obstacles];
}

function suitOrders(table) {
  const { unit, play, view } = table;
  const name = String(unit.number);
  if (!unit.actions) return hint(`${unit.name} has no actions left this turn.`);
  const move = view.map
    ? [grid(destinationField(table)), row(primary("Move", () => play({ verb: "move", unit: name, to: table.destination }), { disabled: !table.destination }))]
    : tabletopMove(table, "Zone entered, in kills");
  const reserve = [hint("A reserved action pays for a missile defence later this turn."),
    row(primary("Reserve an action", () => play({ verb: "reserve", unit: name })))];
  const panels = { move: () => move, attack: () => suitFire(table), reserve: () => reserve };
  return [
    choices("Action", [["move", "Go"], ["attack", "Attack"], ["reserve", "Reserve"]], table.action, (action) => table.choose({ action })),
    hint(`${plural(unit.actions, "action")} left. It moves ${unit.move} hexes.`),
    panels[table.action]?.(),
  ];
}

function suitFire(table) {
  const loaded = table.unit.weapons.filter((weapon) => !weapon.lost && weapon.left !== 0);
  const links = [...Map.groupBy(loaded, (weapon) => `${weapon.pod} ${weapon.link || weapon.number}`).values()];
  if (!table.target || !links.length) return hint("It has nothing to fire, or nothing to fire at.");
  const legal = table.legalFire.filter(({ target }) => target === String(table.target.number)).flatMap((order) => order.weapons.map((weapon) => parseInt(weapon)));
  const chosen = { link: links.find((link) => link.some(({ number }) => legal.includes(number))) ?? links[0] };
  const sizes = Object.fromEntries(loaded.map((weapon) => [weapon.number, Math.min(6, weapon.left)]));
  const list = h("div", { class: "fields" });
  const weapons = () => chosen.link.filter((weapon) => !weapon.pod || sizes[weapon.number])
    .map((weapon) => `${weapon.number}:${weapon.pod ? sizes[weapon.number] : ""}`);
  const { update, summary, fire, extras } = firing(table, weapons, ({ odds }) => [atAGlance(odds), ", if it draws no response."]);
  const draw = () => {
    fill(list, chosen.link.filter((weapon) => weapon.pod).map((weapon, index) =>
      controls(sizes, update).stepper(weapon.number, `Salvo ${index + 1}`, 0, weapon.left)));
    update();
  };
  const title = (link) => `${link.length > 1 ? `${link.length} × ` : ""}${link[0].name}, range ${link[0].range}`;
  const fields = grid(targetField(table, false),
    controls(chosen, draw).select("link", "Weapon", links.map((link) => [link, title(link)])), circumstances(table, update));
  draw();
  return [fields, table.sight && hint(table.sight.text), list, summary, row(fire), extras];
}

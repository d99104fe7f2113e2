// Lays the odds of several attacks side by side, and lists advice.

import { chart, swatch } from "./chart.js";
import { button, fixed, h, hint, percent, signed, table } from "./dom.js";

const range = ({ mean, highest }) => (mean === highest ? String(highest) : `${fixed(mean)}, at worst ${highest}`);

/** A chance, with its interval if it comes from runs of the referee. */
const within = (chance, interval) =>
  [percent(chance), interval && h("small", { class: "within" }, ` (${percent(interval[0])} to ${percent(interval[1])})`)];

const heatCosts = ({ mp_lost: lost, to_hit_penalty: penalty }) =>
  [lost && `${signed(-lost)} MP`, penalty && `${signed(penalty)} to hit`].filter(Boolean).join(" and ");

const MECH_FIGURES = [
  ["Mean damage", (odds) => fixed(odds.damage.mean)],
  ["Mean field laid", (odds) => odds.mines && fixed(odds.mines.mean)],
  ["Spread", (odds) => fixed(odds.damage.spread)],
  ["20+ damage", (odds) => percent(odds.chance_of_20)],
  ["Heat", (odds) => range(odds.heat)],
  ["Ammunition", (odds) => range(odds.ammunition)],
  ["Damage per heat", (odds) => fixed(odds.damage_per_heat)],
  ["Damage per ton of ammo", (odds) => fixed(odds.damage_per_ton)],
  ["AMS shots", (odds) => odds.ams_ammunition.highest > 0 && range(odds.ams_ammunition)],
];
const CLEARING_FIGURES = [
  ["Clears the mines", (odds) => percent(odds.cleared)],
  ...MECH_FIGURES.filter(([name]) => ["Heat", "Ammunition"].includes(name)),
];
const SUIT_FIGURES = [
  ["Mean hits", (odds) => fixed(odds.hits.mean)],
  ["Spread", (odds) => fixed(odds.hits.spread)],
  ["Any hit", (odds) => percent(odds.any_hit)],
  ["Mean kills", (odds) => fixed(odds.kills.mean)],
  ["Detonation Zone", (odds) => odds.zone && `${odds.zone.kills}k`],
];

export function atAGlance({ hits, mines, damage, any_hit: anyHit, cleared, kill, intervals }) {
  if (cleared != null) return [h("b", {}, percent(cleared)), " to clear the mines"];
  const [{ mean }, noun] = hits ? [hits, "hits"] : mines ? [mines, "mines"] : [damage, "damage"];
  return [h("b", {}, `${fixed(mean)} ${noun}`), " on average", hits && `, ${percent(anyHit)} for any`,
    kill > 0 && [", ", within(kill, intervals?.kill), " to destroy it"]];
}

export function heatAtAGlance({ heat_after: heat, shutdown, explosion, heat_intervals: intervals }) {
  const costs = heatCosts(heat);
  return [
    `Ends on heat ${heat.least === heat.most ? heat.most : `${heat.least} to ${heat.most}, ${heat.mean.toFixed(1)} on average`}: `,
    "shutdown ", within(shutdown, intervals?.shutdown), ", explosion ", within(explosion, intervals?.explosion), ".",
    costs && ` Heat ${heat.most} costs ${costs} next turn.`,
  ];
}

/** `columns` is a list of `{label, odds}`, each perhaps with `remove`. */
export function oddsPanel(columns, room) {
  const [first] = columns;
  const quantity = first.odds.hits ? "hits" : first.odds.mines ? "mines" : "damage";
  const clearing = first.odds.cleared != null;
  const runs = Math.max(...columns.map(({ odds }) => odds.runs));
  const figures = clearing ? CLEARING_FIGURES : [
    ...(first.odds.hits ? SUIT_FIGURES : MECH_FIGURES),
    ...Object.keys(first.odds.breach).map((name) =>
      [`Breaches ${name}`, (odds) => name in odds.breach && within(odds.breach[name], odds.intervals?.breach[name])]),
    ["Takes the head off", (odds) => odds.head_off !== null && within(odds.head_off, odds.intervals?.head_off)],
    ["Destroys the target", (odds) => odds.kill !== null && within(odds.kill, odds.intervals?.kill)],
  ];
  const rows = figures.map(([name, read]) => [name, ...columns.map(({ odds }) => read(odds) || "")]);
  const heads = columns.map(({ label, remove }, index) => [
    swatch(index), h("span", { class: "series-name" }, label),
    remove && button("×", remove, { class: "quiet", "aria-label": `Remove ${label}` }),
  ]);
  const series = columns.map(({ label, odds }) => ({ label, distribution: (odds[quantity] ?? odds.damage).distribution }));
  return [
    !clearing && chart(series, quantity, room),
    table(["", ...heads], rows.filter(([, ...cells]) => cells.some(Boolean)), { class: "figures" }),
    runs > 0 && hint(`A chance with a 95% interval comes from ${runs.toLocaleString("en")} runs of the referee. The rest are exact.`),
  ];
}

/** What each flight or salvo needs to hit, and why. */
export const working = (odds) => [...new Set([...(odds.notes ?? []), ...(odds.flights ?? odds.salvos)])].map((line) => hint(line));

const describe = (flights) =>
  [...new Set(flights)].map((flight) => {
    const number = flights.filter((other) => other === flight).length;
    return number > 1 ? `${number} × ${flight}` : flight;
  }).join(", ");

export function volleyAdvice(plans, use) {
  if (!plans.length) return hint("Nothing can hit from here.");
  const rows = plans.map((plan) => [
    use ? button(describe(plan.flights), () => use(plan), { class: "linklike" }) : describe(plan.flights),
    fixed(plan.damage), [plan.heat, heatCosts(plan) && h("small", { class: "within" }, ` ${heatCosts(plan)}`)],
    percent(plan.shutdown), percent(plan.explosion),
    plan.turns_of_ammunition?.toFixed(1) ?? "–",
  ]);
  return table(["Fire", "Damage", "Heat", "Shutdown", "Explosion", "Turns"], rows, { class: "advice" });
}

export function responseAdvice(options, use) {
  const rows = options.map((option) => [
    use ? button(option.response, () => use(option)) : option.response,
    fixed(option.hits), fixed(option.kills), option.ammunition || "–", option.zone ? `${option.zone.kills}k` : "–",
  ]);
  return table(["Response", "Hits", "Kills", "Spends", "Zone"], rows, { class: "advice" });
}

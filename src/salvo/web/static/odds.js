// Lays the odds of several attacks side by side, and lists advice.

import { chart, swatch } from "./chart.js";
import { button, fixed, h, hint, percent, table } from "./dom.js";

const range = ({ mean, highest }) => (mean === highest ? String(highest) : `${fixed(mean)}, at worst ${highest}`);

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
const SUIT_FIGURES = [
  ["Mean hits", (odds) => fixed(odds.hits.mean)],
  ["Spread", (odds) => fixed(odds.hits.spread)],
  ["Any hit", (odds) => percent(odds.any_hit)],
  ["Mean kills", (odds) => fixed(odds.kills.mean)],
  ["Detonation Zone", (odds) => odds.zone && `${odds.zone.kills}k`],
];

export function atAGlance({ hits, mines, damage, any_hit: anyHit }) {
  const [{ mean }, noun] = hits ? [hits, "hits"] : mines ? [mines, "mines"] : [damage, "damage"];
  return [h("b", {}, `${fixed(mean)} ${noun}`), " on average", hits && `, and ${percent(anyHit)} for any`];
}

/** `columns` is a list of `{label, odds}`, each perhaps with `remove`. */
export function oddsPanel(columns, room) {
  const [first] = columns;
  const quantity = first.odds.hits ? "hits" : first.odds.mines ? "mines" : "damage";
  const figures = [
    ...(first.odds.hits ? SUIT_FIGURES : MECH_FIGURES),
    ...Object.keys(first.odds.breach).map((name) =>
      [`Breaches ${name}`, (odds) => name in odds.breach && percent(odds.breach[name])]),
    ["Takes the head off", (odds) => odds.head_off !== null && percent(odds.head_off)],
  ];
  const rows = figures.map(([name, read]) => [name, ...columns.map(({ odds }) => read(odds) || "")]);
  const heads = columns.map(({ label, remove }, index) => [
    swatch(index), h("span", { class: "series-name" }, label),
    remove && button("×", remove, { class: "quiet", "aria-label": `Remove ${label}` }),
  ]);
  const series = columns.map(({ label, odds }) => ({ label, distribution: (odds[quantity] ?? odds.damage).distribution }));
  return [
    chart(series, quantity, room),
    table(["", ...heads], rows.filter(([, ...cells]) => cells.some(Boolean)), { class: "figures" }),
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
    fixed(plan.damage), plan.heat, percent(plan.shutdown), percent(plan.explosion),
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

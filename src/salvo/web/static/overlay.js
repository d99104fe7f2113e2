// What is drawn over the terrain: units, reach, sight, zones, mines, and missiles in flight.

import { s } from "./dom.js";

export const COMPASS = ["N", "NE", "SE", "S", "SW", "NW"];
// Each side has a shape as well as a colour.
const TOKENS = ["M-12 0a12 12 0 1 0 24 0a12 12 0 1 0-24 0", "M-11-11h22v22h-22z", "M0-14l14 14-14 14-14-14z", "M0-14l13 10-5 16h-16l-5-16z"];
const BURST = "M0-19l4 9 9-5-3 10 10 3-9 5 6 9-10-2-3 10-5-9-9 6 1-11-10-3 9-5-5-9 10 2z";

export const badge = (unit) =>
  s("svg", { class: "badge", viewBox: "-15 -15 30 30", "aria-hidden": "true" }, token(unit));

const token = (unit) => [
  s("path", { class: `token team-${unit.team}`, d: TOKENS[unit.team] }),
  s("text", { class: "token-number", y: 4.5 }, unit.out ? "✕" : String(unit.number)),
];

const arrow = (facing, kind) =>
  s("path", { class: kind, d: "M0-22l7 9h-14z", transform: `rotate(${60 * COMPASS.indexOf(facing)})` });

export function drawOverlay(map, view, { unit, target, reach, destination, facing, sight }) {
  const at = (hex, attributes, ...children) =>
    s("g", { transform: `translate(${map.centre(hex).join(" ")})`, ...attributes }, children);
  const label = (text, y = 4) => s("text", { class: "mark-label", y }, text);
  const easiest = (place) => Object.keys(place.gaits)[0] ?? "walk";
  const line = sight && unit?.hex && [unit.hex, sight.to].map((hex) => map.centre(hex).join(" "));
  map.marks.replaceChildren(s("g", {},
    reach.map((place) => [
      s("path", { class: `reach reach-${easiest(place)}`, d: map.outline(place.hex) }),
      at(place.hex, {}, s("text", { class: "reach-label", x: -15, y: 3 }, unit.tons ? easiest(place)[0].toUpperCase() : "•")),
    ]),
    (view.forcefields ?? []).map((hex) => at(hex, {}, s("circle", { class: "forcefield", r: 18 }))),
    Object.entries(view.minefields ?? {}).map(([hex, strength]) =>
      at(hex, { class: "mines" }, s("path", { d: "M0-15l15 26h-30z" }), label(String(strength), 8))),
    (view.zones ?? []).map((zone) => at(zone.hex, { class: "zone" }, s("path", { d: BURST }), label(`${zone.kills}k`))),
    line && [
      s("path", { class: `sight ${sight.blocked ? "blocked" : ""}`, d: `M${line[0]}L${line[1]}` }),
      sight.reasons.map(({ hex }) => s("path", { class: "hindrance", d: map.outline(hex) })),
    ],
    destination && [s("path", { class: "chosen", d: map.outline(destination) }), facing && at(destination, {}, arrow(facing, "ghost"))],
    view.units.filter((other) => other.hex).toSorted((a, b) => b.out - a.out).map((other) =>
      at(other.hex, { class: `unit ${other.out ? "out" : ""}`, "data-unit": other.number },
        other === unit && s("circle", { class: "ring", r: 19 }),
        other === target && s("circle", { class: "ring aimed", r: 19 }),
        other.facing && !other.out && arrow(other.facing, `token team-${other.team}`),
        token(other), other.prone && !other.out && label("prone", 22)))));
}

/** Read each missile's flight out of the events: where from, where to, and how it ended. */
function flights(events, view) {
  const hexOf = (name) => view.units.find((unit) => unit.name === name)?.hex ?? name;
  const found = [];
  let line = null;
  let salvo = [];
  for (const { event, facts } of events) {
    if (event === "took aim" || event === "attacked") line = { from: hexOf(facts.unit), to: hexOf(facts.target) };
    else if (!line) continue;
    else if (event === "missile" || event === "fired") found.push({ ...line, end: "hit" });
    else if (event === "not locked" || event === "held") found.pop();
    else if (event === "missed" && found.length) found.at(-1).end = "miss";
    else if (event === "shot down" || event === "single stopped") found.at(-1).end = "stopped";
    else if (event === "salvo countered") line.countered = true;
    else if (event === "salvo hit") {
      const end = (index) => (index < facts.hits ? "hit" : line.countered ? "stopped" : "miss");
      salvo = Array.from({ length: Math.min(facts.size, 12) }, (_, index) => ({ ...line, end: end(index) }));
      found.push(...salvo);
    } else if (event === "gun fired") {
      for (const missile of found.filter(({ end }) => end === "hit").slice(0, facts.down)) missile.end = "stopped";
    } else if (event === "struck at") line = null;
  }
  return found;
}

export function animate(map, events, view) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const missiles = flights(events, view).filter(({ from, to }) => map.index.has(from) && map.index.has(to));
  missiles.slice(0, 60).forEach(({ from, to, end }, index) => {
    const [[x0, y0], [x1, y1]] = [map.centre(from), map.centre(to)];
    const reach = { hit: 1, miss: 1.15, stopped: 0.72 }[end];
    const sway = ((index * 7) % 11 - 5) * (end === "hit" ? 1 : 4);
    const [x, y] = [x0 + (x1 - x0) * reach + sway, y0 + (y1 - y0) * reach - sway];
    const dot = map.effects.appendChild(s("circle", { class: `missile ${end}`, r: 3 }));
    const place = (across, down, scale) => `translate(${across}px, ${down}px) scale(${scale})`;
    const steps = [
      { transform: place(x0, y0, 1), opacity: 1 },
      { transform: place((x0 + x) / 2 + 4 * sway, (y0 + y) / 2 - 14, 1.2), opacity: 1, offset: 0.35 },
      { transform: place(x, y, 1), opacity: 1, offset: 0.7 },
      { transform: place(x, y, end === "miss" ? 1 : 5), opacity: 0 },
    ];
    dot.animate(steps, { duration: 1100, delay: index * Math.min(70, 1500 / missiles.length) }).onfinish = () => dot.remove();
  });
}

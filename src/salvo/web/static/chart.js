// Draws the chance of at least each result, for one or more distributions side by side.

import { h, percent, s } from "./dom.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [42, 10, 10, 38];

function atLeast(distribution) {
  const entries = Object.entries(distribution).map(([value, chance]) => [Number(value), chance]);
  let rest = 1;
  return entries.sort((a, b) => a[0] - b[0]).map(([value, chance]) => {
    const point = [value, Math.max(0, rest)];
    rest -= chance;
    return point;
  });
}

/** A series is told by its dashes as well as its colour. */
export const swatch = (index) =>
  s("svg", { class: "swatch", viewBox: "0 0 28 8", "aria-hidden": "true" },
    s("path", { class: `series series-${index % 5}`, d: "M1 4h26" }));

/** `series` is a list of `{label, distribution}`. */
export function chart(series, noun, room) {
  const width = Math.max(300, Math.min(760, room));
  const height = width < 480 ? 220 : 280;
  const lines = series.map(({ distribution }) => atLeast(distribution));
  const most = Math.max(4, ...lines.map((points) => points.findLast(([, chance]) => chance > 0.001)[0] + 1));
  const x = (value) => (LEFT + (Math.min(value, most) / most) * (width - LEFT - RIGHT)).toFixed(1);
  const y = (chance) => (TOP + (1 - chance) * (height - TOP - BOTTOM)).toFixed(1);
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((size) => most / size <= width / 50) ?? 2000;
  const ticks = Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
  const stairs = (points) =>
    `M${x(0)} ${y(1)}` + points.map(([value], i) => `H${x(value)}V${y(points[i + 1]?.[1] ?? 0)}`).join("");
  const readout = h("p", { class: "hint readout" }, "Point at the chart to read it.");
  const marker = s("path", { class: "marker" });
  const onpointermove = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    const across = ((event.clientX - box.left) * width / box.width - LEFT) / (width - LEFT - RIGHT);
    const value = Math.max(0, Math.min(most, Math.ceil(across * most)));
    const chances = lines.map((points) => percent(points.find(([at]) => at >= value)?.[1] ?? 0));
    marker.setAttribute("d", `M${x(value)} ${y(0)}V${y(1)}`);
    readout.textContent = `At least ${value}: ${series.map(({ label }, i) => `${label} ${chances[i]}`).join(", ")}`;
  };
  const label = `The chance of at least so much ${noun}`;
  return h("figure", {},
    s("svg", { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label, onpointermove },
      [0, 0.25, 0.5, 0.75, 1].map((chance) => [
        s("path", { class: "grid", d: `M${LEFT} ${y(chance)}H${width - RIGHT}` }),
        s("text", { x: LEFT - 6, y: y(chance), dy: 4, "text-anchor": "end" }, `${chance * 100}%`),
      ]),
      ticks.map((value) => s("text", { x: x(value), y: height - 22, "text-anchor": "middle" }, String(value))),
      s("text", { x: (width + LEFT) / 2, y: height - 4, "text-anchor": "middle" }, `${noun}, at least`),
      s("path", { class: "area", d: `${stairs(lines[0])}H${x(0)}z` }),
      lines.map((points, index) => s("path", { class: `series series-${index % 5}`, d: stairs(points) })).reverse(),
      marker),
    readout);
}

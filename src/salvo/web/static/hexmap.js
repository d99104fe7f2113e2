// The hex map: a scrolling SVG whose terrain is drawn a tile at a time, as it comes into view.

import { button, h, s } from "./dom.js";

const [ACROSS, DOWN, TILE] = [36, 21, 8];
const OUTLINE = "m-12-21h24l12 21-12 21h-24l-12-21z";
const ZOOMS = [0.35, 0.5, 0.7, 1, 1.4, 2];
// Further out than this, names and levels would be too small to read.
const FAR = 0.45;
const WAYS = [[0, -21], [18, -10.5], [18, 10.5], [0, 21], [-18, 10.5], [-18, -10.5]];
// Every terrain has a mark of its own, so that it doesn't rest on colour.
const MARKS = {
  "light woods": "m0-7l6 12h-12z",
  "heavy woods": "m-7-6l6 12h-12zm14 0l6 12h-12z",
  water: "m-10 0q2.5-4 5 0t5 0t5 0t5 0",
  rough: "m-9 3l4-6l4 6m2 0l3-4l3 4",
  building: "m-8-7h16v14h-16z",
  impassable: "m-7-7l14 14m0-14l-14 14",
};

export class HexMap {
  #tiles = new Map();
  #terrain = s("g");
  #cursorMark = s("path", { class: "cursor" });
  #spoken = h("p", { class: "hex-name", "aria-live": "polite" });
  #zoom = 1;
  #cursor = 0;
  marks = s("g");
  effects = s("g");

  /** `pick` is called with a hex's name when it is clicked, or chosen with the keyboard. */
  constructor({ width, height, hexes }, pick) {
    Object.assign(this, { width, height, hexes, pick });
    this.index = new Map(hexes.map(([name], index) => [name, index]));
    this.size = [12 + ACROSS * width, DOWN * (2 * height + 1)];
    this.svg = s("svg", { viewBox: `0 0 ${this.size.join(" ")}`, "aria-hidden": "true" },
      this.#terrain, this.marks, this.#cursorMark, this.effects);
    this.frame = h("div", {
      class: "map-frame", tabindex: 0, role: "application", "aria-label": "Map. Arrow keys move, and Enter chooses a hex.",
      onscroll: () => this.#drawTiles(), onkeydown: (event) => this.#key(event), onpointerdown: (event) => this.#press(event),
      onclick: (event) => this.#click(event),
    }, this.svg);
    const zoom = (by) => () => this.#setZoom(ZOOMS.toSorted((a, b) => by * (a - b)).find((z) => by * (z - this.#zoom) > 0.05) ?? this.#zoom);
    this.element = h("div", { class: "map" }, this.frame, this.#spoken,
      h("div", { class: "zoom" }, button("+", zoom(1), { "aria-label": "Zoom in" }), button("−", zoom(-1), { "aria-label": "Zoom out" })));
    new ResizeObserver(() => this.#drawTiles()).observe(this.frame);
  }

  /** Show all of a small map, once the frame is on the page. */
  fit() {
    const room = Math.min(this.frame.clientWidth / this.size[0], Math.max(480, innerHeight - 170) / this.size[1]);
    this.#setZoom(room < 0.45 ? 0.7 : Math.min(1.4, room) - 0.005);
  }

  centre(name) {
    const index = typeof name === "number" ? name : this.index.get(name);
    const column = index % this.width;
    return [24 + ACROSS * column, DOWN * (2 * Math.floor(index / this.width) + (column % 2) + 1)];
  }

  outline = (name) => `M${this.centre(name).join(" ")}${OUTLINE}`;

  reveal(name) {
    const [x, y] = this.centre(name).map((value) => value * this.#zoom);
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.frame;
    if (x < scrollLeft + 20 || x > scrollLeft + clientWidth - 20 || y < scrollTop + 20 || y > scrollTop + clientHeight - 20) {
      this.frame.scrollTo(x - clientWidth / 2, y - clientHeight / 2);
    }
  }

  #setZoom(zoom) {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.frame;
    const ratio = zoom / this.#zoom;
    this.#zoom = zoom;
    this.svg.setAttribute("width", this.size[0] * zoom);
    this.svg.setAttribute("height", this.size[1] * zoom);
    this.frame.scrollTo((scrollLeft + clientWidth / 2) * ratio - clientWidth / 2, (scrollTop + clientHeight / 2) * ratio - clientHeight / 2);
    this.#drawTiles();
  }

  #drawTiles() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.frame;
    const span = (start, length, size, hexes) => [
      Math.max(0, Math.floor((start / this.#zoom - 60) / size / TILE)),
      Math.min(Math.ceil(hexes / TILE) - 1, Math.floor(((start + length) / this.#zoom + 60) / size / TILE)),
    ];
    const [left, right] = span(scrollLeft, clientWidth, ACROSS, this.width);
    const [top, bottom] = span(scrollTop, clientHeight, 2 * DOWN, this.height);
    const wanted = new Set();
    for (let down = top; down <= bottom; down++) {
      for (let across = left; across <= right; across++) {
        const key = `${across} ${down} ${this.#zoom < FAR}`;
        wanted.add(key);
        if (!this.#tiles.has(key)) this.#tiles.set(key, this.#terrain.appendChild(this.#tile(across, down)));
      }
    }
    for (const [key, tile] of this.#tiles) {
      if (!wanted.has(key)) {
        tile.remove();
        this.#tiles.delete(key);
      }
    }
  }

  /** Hexes that look alike share one path, which keeps a tile to a few elements. */
  #tile(across, down) {
    const layers = [{}, {}, {}];
    const draw = (layer, kind, path) => (layers[layer][kind] = (layers[layer][kind] ?? "") + path);
    const labels = [];
    for (let row = down * TILE; row < Math.min(this.height, (down + 1) * TILE); row++) {
      for (let column = across * TILE; column < Math.min(this.width, (across + 1) * TILE); column++) {
        const index = row * this.width + column;
        const [name, terrain, level, extent, roads] = this.hexes[index];
        const [x, y] = this.centre(index);
        const kind = terrain.replace(" ", "-");
        draw(0, `ground ${kind}`, this.outline(index));
        if (level) draw(1, `level level-${Math.max(-2, Math.min(4, level))}`, this.outline(index));
        WAYS.forEach((way, bit) => roads >> bit & 1 && draw(2, "road", `M${x} ${y}l${way.join(" ")}`));
        if (MARKS[terrain]) draw(2, `mark mark-${kind}`, `M${x} ${y}${MARKS[terrain]}`);
        const heights = [level && `L${level}`, extent && (terrain === "water" ? `D${extent}` : `H${extent}`)];
        if (this.#zoom < FAR) continue;
        labels.push(s("text", { class: "hex-label", x, y: y - 13 }, name));
        if (level || extent) labels.push(s("text", { class: "hex-level", x, y: y + 17 }, heights.filter(Boolean).join(" ")));
      }
    }
    return s("g", {}, layers.flatMap(Object.entries).map(([kind, d]) => s("path", { class: kind, d })), labels);
  }

  #point(index) {
    const [name, terrain, level] = this.hexes[index];
    this.#cursor = index;
    this.#cursorMark.setAttribute("d", this.outline(index));
    this.#spoken.textContent = `${name}: ${terrain}, level ${level}`;
  }

  #key(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.width, ArrowDown: this.width }[event.key];
    if (step && this.hexes[this.#cursor + step]) {
      this.#point(this.#cursor + step);
      this.reveal(this.#cursor);
    } else if (event.key === "Enter" || event.key === " ") this.pick(this.hexes[this.#cursor][0]);
    else if (!step) return;
    event.preventDefault();
  }

  startAt(name) {
    this.#cursor = this.index.get(name);
    this.reveal(name);
  }

  /** A mouse drags the map, as a finger already does. */
  #press(down) {
    this.dragged = false;
    if (down.pointerType !== "mouse" || down.target === this.frame) return;
    const [left, top] = [this.frame.scrollLeft, this.frame.scrollTop];
    const done = new AbortController();
    addEventListener("pointermove", ({ clientX, clientY }) => {
      this.dragged ||= Math.hypot(clientX - down.clientX, clientY - down.clientY) > 6;
      if (this.dragged) this.frame.scrollTo(left + down.clientX - clientX, top + down.clientY - clientY);
    }, { signal: done.signal });
    addEventListener("pointerup", () => done.abort(), { signal: done.signal });
  }

  #click(event) {
    if (this.dragged) return;
    const box = this.svg.getBoundingClientRect();
    const [x, y] = [(event.clientX - box.left) / this.#zoom, (event.clientY - box.top) / this.#zoom];
    const near = [Math.floor((x - 24) / ACROSS), Math.ceil((x - 24) / ACROSS)]
      .map((column) => [column, Math.round((y / DOWN - 1 - Math.abs(column % 2)) / 2)])
      .filter(([column, row]) => column >= 0 && column < this.width && row >= 0 && row < this.height)
      .map(([column, row]) => row * this.width + column);
    const miss = (index) => Math.hypot(this.centre(index)[0] - x, this.centre(index)[1] - y);
    const [index] = near.sort((a, b) => miss(a) - miss(b));
    if (index === undefined) return;
    this.#point(index);
    this.pick(this.hexes[index][0]);
  }
}

// A map, turned as the game turns it. It draws any ground and any figures, and knows of no player.

import { fill, keyOf, svg, sync } from "./dom.js";

const TERRAIN = { ".": "open", "#": "blocked", "~": "water", "+": "door", "^": "stairs" };
const MOST_NAMED = 12;
// The room that a name takes, in pixels.
const LETTER = 6.5;
const LINE = 15;
const NAME_HEIGHT = 20;
const LONGEST_NAME = 24;
const MOST_SPEAKING = 4;
const SPEECH_WIDTH = 34; // In letters.

export class TileMap {
  #root;
  #ground = svg("g", { class: "ground" });
  #figures = svg("g");
  #speech = svg("g");
  #camera = svg("g", { class: "camera" }, this.#ground, this.#figures, this.#speech);
  #drawn = "";
  #corner;

  constructor(root) {
    this.#root = root;
    root.append(this.#camera);
  }

  /**
   * `ground` is `{x, y, rows}`, and `span` tiles of it fill the view. A figure is `{key, x, y, name,
   * looks, health, says}`, where `looks` are classes in world.css. Earlier figures are on top.
   */
  draw(centre, ground, figures, span = ground.rows.length) {
    const { width, height } = this.#root.getBoundingClientRect();
    const unit = Math.ceil((width + height) / 2 / (span - 3));
    const project = ({ x, y }) => [(x - y) * unit, (x + y) * unit];
    const [x, y] = project(centre);
    move(this.#camera, width / 2 - x, height / 2 - y);
    this.#drawGround(ground, unit);

    const distance = ({ at }) => Math.hypot(at[0] - x, at[1] - y);
    const placed = figures.map((figure) => ({ ...figure, at: project(figure) }));
    const fits = (figure) =>
      Math.abs(figure.at[0] - x) + half(figure) < width / 2 &&
      Math.abs(figure.at[1] - y - LINE) + LINE < height / 2;
    const nearestFirst = placed.toSorted((a, b) => distance(a) - distance(b));
    const named = withRoomForName(nearestFirst, fits);
    sync(this.#figures, placed.reverse(), {
      key: (figure) => figure.key,
      make: makeFigure,
      update: (element, figure) => updateFigure(element, figure, named.includes(figure)),
    });
    const speakers = nearestFirst.filter((figure) => figure.says?.trim() && fits(figure));
    this.#speech.replaceChildren(...stacked(speakers.slice(0, MOST_SPEAKING).map(balloon)));
  }

  /** The `place` that a pointer's event is over, and the `key` of any figure there. */
  under({ clientX, clientY, target }) {
    const toTiles = this.#ground.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toTiles);
    const place = { x: this.#corner.x + Math.floor(x), y: this.#corner.y + Math.floor(y) };
    return { place, key: keyOf(target.closest(".figure")) };
  }

  #drawGround({ x, y, rows }, unit) {
    const likeness = [x, y, unit, ...rows].join();
    if (likeness === this.#drawn) return;
    [this.#drawn, this.#corner] = [likeness, { x, y }];
    const turn = `matrix(${unit} ${unit} ${-unit} ${unit} 0 0)`;
    this.#ground.setAttribute("transform", `${turn} translate(${x - 0.5} ${y - 0.5})`);
    const paths = Object.entries(TERRAIN).map(([mark, name]) =>
      svg("path", { class: name, d: outline(rows, mark) }),
    );
    const tops = svg("path", { class: "top", d: outline(rows, "#") });
    this.#ground.replaceChildren(...paths, svg("path", { class: "grid", d: grid(rows) }), tops);
  }
}

function outline(rows, mark) {
  const runs = new RegExp(`[${mark.replace("^", "\\^")}]+`, "g");
  const rectangle = ({ 0: { length }, index }, y) => `M${index} ${y}h${length}v1h${-length}z`;
  return rows.flatMap((row, y) => [...row.matchAll(runs)].map((run) => rectangle(run, y))).join("");
}

function grid(rows) {
  const across = rows.map((row, y) => `M0 ${y}h${row.length}`);
  const down = [...rows[0]].map((_, x) => `M${x} 0v${rows.length}`);
  return [...across, ...down].join("");
}

const half = ({ name }) => (LETTER * Math.min(name.length, LONGEST_NAME)) / 2;

/** The other names show under the pointer. */
function withRoomForName(figures, fits) {
  const overlap = (a, b) =>
    Math.abs(a.at[1] - b.at[1]) < LINE && Math.abs(a.at[0] - b.at[0]) < half(a) + half(b);
  const hides = (a, { at: [x, y] }) =>
    Math.abs(a.at[1] - NAME_HEIGHT - y) < LINE && Math.abs(a.at[0] - x) < half(a);
  const beings = figures.filter((figure) => !figure.looks.includes("item"));
  const named = [];
  for (const figure of beings.filter(fits)) {
    if (named.length === MOST_NAMED) break;
    if (beings.some((other) => other !== figure && hides(figure, other))) continue;
    if (!named.some((other) => overlap(figure, other))) named.push(figure);
  }
  return named;
}

function balloon({ at: [x, y], says }) {
  const lines = says.match(new RegExp(`\\S.{0,${SPEECH_WIDTH - 1}}(?=\\s|$)|\\S{${SPEECH_WIDTH}}`, "gu"));
  const width = LETTER * Math.max(...lines.map((line) => line.length)) + 12;
  const height = LINE * lines.length + 8;
  return { x, y, lines, width, height, top: y - NAME_HEIGHT - 12 - height };
}

/** A balloon that would cover another rises above it. */
function stacked(balloons) {
  const settled = [];
  for (const each of balloons.toSorted((a, b) => b.y - a.y)) {
    for (const other of settled) {
      const isBeside = 2 * Math.abs(each.x - other.x) > each.width + other.width;
      if (!isBeside) each.top = Math.min(each.top, other.top - each.height - 3);
    }
    settled.push(each);
  }
  return settled.toReversed().map(({ x, y, lines, width, height, top }) =>
    svg(
      "g",
      { class: "balloon" },
      svg("path", { d: `M${x} ${top + height}V${y - NAME_HEIGHT - 7}` }),
      svg("rect", { x: x - width / 2, y: top, width, height, rx: 6 }),
      lines.map((line, row) => svg("text", { x, y: top + LINE * (row + 1) }, line)),
    ),
  );
}

// Shapes differ as well as colours, for those who cannot tell red from green.
function shapeOf(looks) {
  if (looks.includes("dead")) return "M-6-4l2-2 4 4 4-4 2 2-4 4 4 4-2 2-4-4-4 4-2-2 4-4z";
  if (looks.includes("item")) return "M-3.5-3.5h7v7h-7z";
  if (looks.includes("hostile")) return "M0-8l8 14h-16z";
  return "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0z";
}

function makeFigure() {
  const bar = { x: -11, y: 15, width: 22, height: 3, rx: 1 };
  return svg(
    "g",
    {},
    svg("circle", { class: "ring", r: 13 }),
    svg("path", { class: "shape" }),
    svg("rect", { class: "wounds", ...bar }),
    svg("rect", { class: "health", ...bar }),
    svg("text", { y: -16 }),
  );
}

function updateFigure(element, { at, name, looks, health = 100 }, isNamed) {
  const [, shape, , bar, label] = element.children;
  const classes = ["figure", ...looks, isNamed && "named", health < 100 && "hurt"];
  element.setAttribute("class", classes.filter(Boolean).join(" "));
  shape.setAttribute("d", shapeOf(looks));
  bar.setAttribute("width", Math.max(0, 0.22 * health));
  fill(label, name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name);
  move(element, ...at);
}

function move(element, x, y) {
  element.style.transform = `translate(${x}px, ${y}px)`;
}

// The cast and the players on the map, with what they have just said.

import { $, button, fill, sync } from "../js/dom.js";
import { TileMap } from "../js/map.js";
import { choose, isOfTheCast } from "./focus.js";

const SPEECH_LASTS = 5000;
const LONGEST = 160;
const LOOKS = { townsperson: "person", monster: "hostile", player: "me" };

const map = new TileMap($("map"));
const speech = new Map();
let shown = null;

$("map").onclick = (click) => {
  if (!shown) return;
  const { key, place } = map.under(click);
  const figure = shown.figures.find((each) => each.serial === key);
  choose(isOfTheCast(figure) ? { who: figure.name } : { town: shown.town, ...place });
};

export function take({ line: { serial, text, is_emote: isEmote }, age }) {
  const said = isEmote && speech.has(serial) ? `${speech.get(serial).text} ${text}` : text;
  speech.set(serial, { text: said.slice(-LONGEST), until: performance.now() + SPEECH_LASTS - 1000 * age });
}

export function draw(state) {
  shown = state;
  for (const [serial, { until }] of speech) if (until < performance.now()) speech.delete(serial);
  const figures = state.figures.map((figure) => ({
    ...figure,
    key: figure.serial,
    looks: looksOf(figure),
    says: speech.get(figure.serial)?.text,
  }));
  map.draw(state.centre, state.ground, figures, state.span);
  const isBlind = !state.ground.rows.some((row) => row.includes("."));
  const { x, y } = state.centre;
  fill($("position"), `${x}, ${y}`, isBlind && " · no ground without the game's files");
  sync($("towns"), Object.keys(state.status.towns), {
    key: String,
    make: (town) => button("", town, () => choose({ town })),
    update: (tab, town) => tab.setAttribute("aria-pressed", town === state.town),
  });
}

function looksOf(figure) {
  const { kind, name, dead, dormant } = figure;
  const isFollowed = isOfTheCast(figure) && name === shown.character?.name;
  return [LOOKS[kind], dead && "dead", dormant && "dormant", isFollowed && "chosen"];
}

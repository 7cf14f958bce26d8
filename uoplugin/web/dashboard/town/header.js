// The game's clock, how the cast stands, and what is down.

import { $, fill } from "../js/dom.js";
import { showOutage, showStanding, showTroubles } from "../js/standing.js";

export function draw({ town, time, status: { towns, model, down } }) {
  fill($("clock"), `${town} · ${time}`);
  showStanding(...(down.length ? ["Partly down", "warn"] : ["Living", "good"]), town);
  fill($("headline"), towns[town] && `${towns[town]} `, model);
  showTroubles(down.map(partAndText));
}

function partAndText(line) {
  const [part, ...rest] = line.split(": ");
  return { part, text: rest.join(": ") };
}

export const lose = (cause) => showOutage(cause, "uoplugin");

// What is said aloud, by the cast and by the players near them.

import { paint } from "../js/colours.js";
import { $, el } from "../js/dom.js";

const MOST_LINES = 300;
const NEAR_THE_END = 30;

const lines = $("lines");
const towns = new WeakMap();
let follows = true;

lines.onscroll = () => {
  follows = lines.scrollHeight - lines.scrollTop - lines.clientHeight < NEAR_THE_END;
};

export const reset = () => lines.replaceChildren();

export function take({ line: { time, town, name, text, in_cast: inCast, is_emote: isEmote } }) {
  const speaker = inCast ? paint(el("b", name), name) : el("b.player", name);
  const words = el("p", speaker, el(isEmote ? "em" : "span", text));
  const line = el("div.line", el("time", time), words, el("span.aside", town));
  towns.set(line, town);
  lines.append(line);
  if (lines.children.length > MOST_LINES) lines.firstChild.remove();
}

export function draw({ town }) {
  for (const line of lines.children) {
    line.hidden = !$("everywhere").checked && towns.get(line) !== town;
  }
  if (follows) lines.scrollTop = lines.scrollHeight;
}

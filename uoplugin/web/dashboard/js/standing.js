// The parts of the top line that every page has: how things stand, and what is down.

import { $, el, fill } from "./dom.js";
import { capitalized } from "./wording.js";

export function showStanding(words, tone, subject) {
  $("standing").className = `pill ${tone}`;
  fill($("standing"), words);
  const title = `${words} · ${subject}`;
  if (document.title !== title) document.title = title;
}

export function showTroubles(down) {
  document.body.classList.remove("gone");
  fill(
    $("troubles"),
    down.map(({ part, text }) => trouble("warn", capitalized(part), text)),
  );
}

export function showOutage(cause, subject) {
  document.body.classList.add("gone");
  showStanding("Disconnected", "bad", subject);
  fill($("headline"));
  const advice = "What you see is out of date. This page reconnects by itself.";
  fill($("troubles"), trouble("bad", cause, advice));
}

const trouble = (tone, title, text) => el(`li.${tone}`, el("strong", title), text);

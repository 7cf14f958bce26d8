// Who is on the map, or all about the one who is followed.

import { $, button, el, fill, sync } from "../js/dom.js";
import { capitalized } from "../js/wording.js";
import { choose, isOfTheCast } from "./focus.js";

export function draw({ town, figures, character }) {
  $("roster").hidden = Boolean(character);
  $("portrait").hidden = $("back").hidden = !character;
  $("back").onclick = () => choose({ town });
  if (character) return fill($("portrait"), portrait(character));
  const cast = figures.filter(isOfTheCast);
  sync($("roster"), cast.toSorted((a, b) => a.name.localeCompare(b.name)), {
    key: ({ name }) => name,
    make: ({ name }) => el("li", button("", name, () => choose({ who: name })), el("span.aside")),
    update: (row, { doing, dormant }) => fill(row.lastChild, dormant ? "dormant" : doing),
  });
}

function portrait({ name, calling, facts, plan }) {
  const told = Object.entries(facts).filter(([, text]) => text);
  const legs = plan.map(({ time, what, is_now: isNow }) =>
    el(isNow ? "li.now" : "li", el("time", time), what),
  );
  return [
    el("h3", name, el("span.aside", calling)),
    el("dl", told.flatMap(([term, text]) => [el("dt", capitalized(term)), el("dd", text)])),
    el("p.caption", "Today"),
    el("ol", legs),
  ];
}

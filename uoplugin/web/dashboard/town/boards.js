// Each town's rumours, the best first.

import { $, el, fill } from "../js/dom.js";

export function draw({ boards }) {
  fill($("boards"), boards.map(board));
}

function board({ town, rumours }) {
  const entries = rumours.map(({ text, carrier }) =>
    el("li", `${text} `, carrier && el("span.tag.calm", `brought by ${carrier}`)),
  );
  const nothing = !entries.length && el("p.aside", "Nothing is going round.");
  return el("section", el("h3", town), el("ul", entries), nothing);
}

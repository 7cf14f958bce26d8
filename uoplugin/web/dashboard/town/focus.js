// What the viewer has chosen to look at. The server sends only that.

let chosen = {};

/** `{town}`, `{town, x, y}`, or `{who}` to follow a character. */
export const choose = (choice) => (chosen = choice);
export const isOfTheCast = (figure) => ["townsperson", "monster"].includes(figure?.kind);
export const query = () => `?${new URLSearchParams(chosen)}`;

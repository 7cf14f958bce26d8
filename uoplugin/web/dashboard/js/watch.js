// Follows the server for as long as the page is open, through outages and restarts.

import { get, Refusal } from "./server.js";

const INTERVAL = 220;
const SLOW_INTERVAL = 1000;

/**
 * A panel may have `draw(state)`, `take(happening, state)`, `lose(cause)` for when the server is
 * gone, and `reset()` for when another has taken its place. `query()` says what state is wanted.
 */
export function watch(panels, query = () => "") {
  const tell = (method, ...news) => panels.forEach((panel) => panel[method]?.(...news));
  let started = null;
  let number = 0;

  async function look() {
    const state = await get(`state${query()}`);
    if (state.started !== started) {
      [started, number] = [state.started, 0];
      tell("reset");
    }
    while (number < state.last) {
      const happenings = await get(`happenings?after=${number}`);
      if (!happenings.length) break;
      for (const happening of happenings) tell("take", happening, state);
      number = happenings.at(-1).number;
    }
    tell("draw", state);
  }

  async function keepLooking() {
    let pause = SLOW_INTERVAL;
    try {
      await look();
      if (!document.hidden) pause = INTERVAL;
    } catch (error) {
      tell("lose", error.message);
      if (!(error instanceof Refusal)) reportError(error);
    }
    setTimeout(keepLooking, pause);
  }

  keepLooking();
}

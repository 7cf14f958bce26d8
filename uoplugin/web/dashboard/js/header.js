// What is read at a glance: whether it plays, who is in control, and what is down.

import { command } from "./box.js";
import { $, el, fill, legible, sync } from "./dom.js";
import { showOutage, showStanding, showTroubles } from "./standing.js";
import { minutes } from "./wording.js";

let playing = false;

// The second half of a double click on Stop must not be a click on Go.
$("play").onclick = (click) => click.detail <= 1 && command(playing ? "@stop" : "@go");
$("stacks").onchange = () => command(`@stack ${$("stacks").value}`);

export function draw(state) {
  playing = state.playing;
  fill($("character"), state.me?.name || "uoplugin");
  showStanding(...standing(state), $("character").textContent);
  fill($("headline"), headline(state));
  showTroubles(state.findings.filter((finding) => !finding.ok));

  $("controls").hidden = Boolean(state.recording);
  $("play").disabled = $("stacks").disabled = !state.me;
  $("play").classList.toggle("primary", !playing);
  fill($("play"), playing ? "Stop" : "Go");
  sync($("stacks"), state.stacks, { key: String, make: (name) => new Option(legible(name), name) });
  if ($("stacks").value !== state.stack.name) $("stacks").value = state.stack.name;
}

export function lose(cause) {
  showOutage(cause, $("character").textContent);
  $("play").disabled = $("stacks").disabled = true;
}

function standing({ me, playing, recording }) {
  if (recording) return [recording.at < recording.length ? "Recording" : "Recording ended", "calm"];
  if (!me) return ["Logged out", ""];
  if (me.conditions.includes("dead")) return ["Dead", "bad"];
  return playing ? ["Playing", "good"] : ["Stopped", "warn"];
}

function headline({ me, playing, instincts, holders, recording }) {
  if (recording) {
    const { name, at, length } = recording;
    return [el("strong", name), ` ${minutes(at)} of ${minutes(length)}`];
  }
  if (!me) return "Waiting for a character to enter the game.";
  const strongest = instincts.find((instinct) => instinct.running);
  if (strongest) return [el("strong", strongest.name), `: ${strongest.detail}`];
  if (!playing) return "The instincts are stopped. Go starts them.";
  return Object.values(holders).includes("the player")
    ? "You are in control."
    : "No instinct is running.";
}

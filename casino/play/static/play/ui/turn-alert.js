// A chime and a buzz when the turn comes to the player, at any table of theirs.

import { ownTables } from "../api/own-tables.js";
import { deviceStorage, recall } from "../api/storage.js";
import { GAMES } from "../games.js";
import { t } from "../words.js";
import { button } from "./controls.js";
import { h } from "./dom.js";

const QUIET = "quiet";
const NOTES_HZ = [784, 1047];
const NOTE_SECONDS = 0.14;
const BUZZ_MS = [90, 60, 90];
const SPEAKER = "M2 7.5h3.5L10 3.5v13l-4.5-4H2z";
const WAVES = "M12.8 7a4 4 0 0 1 0 6M15.2 4.5a7.5 7.5 0 0 1 0 11";
const CROSS = "M13 7.5l5 5m0-5-5 5";

/** @type {AudioContext | undefined} */
let audio;

export function alertOnTurns() {
  /** @type {Set<string>} */
  const told = new Set();
  ownTables.watch((tables) => {
    for (const table of tables) {
      const turn = GAMES[table.game]?.standing?.(table).turn;
      if (!turn || told.has(turn)) continue;
      told.add(turn);
      chime();
    }
  });
  // A browser lets a page make sound only once it has been pressed.
  for (const press of ["pointerup", "keydown"])
    addEventListener(press, () => ownTables.value.length > 0 && wake());
}

/** @param {() => void} redraw */
export function turnAlertSwitch(redraw) {
  function onclick() {
    deviceStorage.setItem(QUIET, JSON.stringify(isOn()));
    redraw();
    chime();
  }
  const name = t("table.turn_alert");
  return button(
    {
      class: "button small icon",
      "aria-label": name,
      title: name,
      "aria-pressed": isOn(),
      onclick,
    },
    h(
      "svg",
      { viewBox: "0 0 20 20", "aria-hidden": true },
      h("path", { d: SPEAKER + (isOn() ? WAVES : CROSS) }),
    ),
  );
}

function isOn() {
  return !recall(QUIET, deviceStorage);
}

/** Null while the browser would refuse, so that no note is kept for later. */
function wake() {
  if (!isOn() || navigator.userActivation?.hasBeenActive === false) return null;
  audio ??= new AudioContext();
  audio.resume().catch(() => {}); // a device with no speaker still buzzes
  return audio;
}

function chime() {
  const output = wake();
  if (!output) return;
  navigator.vibrate?.(BUZZ_MS);
  NOTES_HZ.forEach((frequency, place) => {
    const start = output.currentTime + place * NOTE_SECONDS;
    const end = start + 3 * NOTE_SECONDS;
    const note = new OscillatorNode(output, { frequency });
    const volume = new GainNode(output);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(output.destination);
    note.start(start);
    note.stop(end);
  });
}

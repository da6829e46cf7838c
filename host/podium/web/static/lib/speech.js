// This screen's voice. The host keeps the lines in order, and hands them one at a time to a single screen.

import { redraw } from "./dom.js";
import { language } from "./i18n.js";
import { recall, remember } from "./remember.js";

/** @import { App } from "./page.js" */

export const HOSTS_VOICE = "";

/** @type {Record<string, string>} The name of the family's voice, by language. */
const picked = recall("voices") ?? {};
/** @type {Set<string>} Voices that are listed, but turned out not to speak. */
const broken = new Set();
/** @type {HTMLAudioElement | SpeechSynthesisUtterance | null} Browsers forget to end an utterance that nothing holds. */
let speaking = null;
let told = "";

// Browsers list their voices a little after the page has loaded.
globalThis.speechSynthesis?.addEventListener?.("voiceschanged", redraw);
globalThis.document?.addEventListener("visibilitychange", redraw);
// A browser makes no sound until its page has been touched.
for (const touch of ["pointerup", "keydown"]) globalThis.addEventListener?.(touch, redraw, { once: true, capture: true });

/** Those of the page's language. A remote voice would need the internet, and would send it the players' names. */
export function localVoices() {
  const voices = globalThis.speechSynthesis?.getVoices() ?? [];
  return voices.filter(({ localService, lang, name }) => localService && lang.split(/[-_]/)[0] === language() && !broken.has(name));
}

/** The family's pick, or else the system's default, or else one with the browser's accent. */
export function localVoice() {
  if (picked[language()] === HOSTS_VOICE) return undefined;
  const voices = localVoices();
  return (
    voices.find((voice) => voice.name === picked[language()]) ??
    voices.find((voice) => voice.default) ??
    voices.find((voice) => navigator.languages.includes(voice.lang.replace("_", "-"))) ??
    voices.at(0)
  );
}

/** @param {string} name */
export function pickVoice(name) {
  picked[language()] = name;
  remember("voices", picked);
}

/**
 * Call whenever the screen is drawn: the host hears of each change.
 * @param {App} app
 * @param {boolean} playerButtons
 */
export function tellWhatWeCanSay(app, playerButtons) {
  const isPutAway = document.hidden && Boolean(app.state.pairing?.this); // a tablet is then silent, and a laptop is not
  const plays = !isPutAway && (navigator.userActivation?.hasBeenActive ?? true);
  const abilities = { language: language(), plays, has_voice: Boolean(localVoice()), player_buttons: playerButtons };
  if (!app.connected || told === JSON.stringify(abilities)) return;
  told = JSON.stringify(abilities);
  app.host("listen", abilities);
}

/** The connection is a new one. */
export function forgetWhatWeTold() {
  told = "";
}

/** @param {import("./protocol.js").SpeakEffect} effect @param {App} app */
export function speak({ line, text, url }, app) {
  const done = () => (app.connected ? app.host("spoken", { line }) : null);
  const voice = localVoice();
  breakOff();
  if (url) {
    const audio = Object.assign(new Audio(url), { volume: app.state.settings.gain, onended: done });
    speaking = audio;
    audio.play().catch(done);
  } else if (voice) {
    /** @param {{error: string}} event */
    const onerror = ({ error }) => {
      if (/unavailable|failed/.test(error)) broken.add(voice.name);
      redraw();
      done();
    };
    const { volume } = app.state.settings;
    speaking = Object.assign(new SpeechSynthesisUtterance(text), { voice, volume, lang: voice.lang, onend: done, onerror });
    speechSynthesis.speak(speaking);
  } else {
    done();
  }
}

export function breakOff() {
  if (speaking && "pause" in speaking) speaking.pause();
  else if (globalThis.speechSynthesis?.speaking) speechSynthesis.cancel();
  speaking = null;
}

// The ringmaster on a screen: what he has just said, how much he says, and in which voice. The host words his lines.

import { wording } from "./app.js";
import { h } from "./dom.js";
import { language, t } from "./i18n.js";
import { icon } from "./icons.js";
import { recall, remember } from "./remember.js";
import { HOSTS_VOICE, localVoice, localVoices, pickVoice } from "./speech.js";
import { button, choice, notice } from "./widgets.js";

/** @import { App } from "./page.js" */
/** @import { VoicePart } from "./protocol.js" */

const LEVELS = /** @type {const} */ (["off", "brief", "chatty"]);

/** @type {VoicePart["captions"]} */
let lines = [];
let offerDeclined = Boolean(recall("no_voice_offer"));

/** Call at each change of state. @param {App} app */
export function followRingmaster(app) {
  lines = app.state.voice.captions;
  const level = LEVELS.find((each) => each === recall("ringmaster")); // where release 1.1.0 kept it
  if (!level) return;
  remember("ringmaster", null);
  app.host("ringmaster", { level });
}

/** What he has just said. */
export function captions() {
  const texts = lines.map((line) => line[language()]);
  return h(
    ".captions",
    { role: "log", "aria-label": t("voice.title") },
    icon("megaphone"),
    h(
      "p",
      texts.map((text) => h("span", { key: text }, text, " ")),
    ),
  );
}

/** @param {VoicePart} voice */
export function hasNoVoice({ on_a_screen, host }) {
  return !(on_a_screen || host || localVoice());
}

/** For the home page. @param {App} app */
export function noVoiceNotice(app) {
  const { voice } = app.state;
  if (!hasNoVoice(voice) || voice.level === "off" || !voice.offer || offerDeclined) return null;
  const decline = () => remember("no_voice_offer", (offerDeclined = true));
  const later = button(t("voice.later"), decline, { look: "small" });
  return notice("info", h(".column.grow", h("strong", t("voice.none")), download(app, "voice.get", later)));
}

/** For the settings. @param {App} app */
export function ringmasterChoices(app) {
  const { voice } = app.state;
  const levels = LEVELS.map((value) => ({ value, label: t(`voice.${value}`) }));
  /** @param {VoicePart["level"]} level */
  const setLevel = (level) => app.host("ringmaster", { level });
  return [
    choice(t("voice.title"), levels, voice.level, setLevel),
    hasNoVoice(voice) ? h("p", t("voice.none")) : voiceChoice(app),
    voice.offer && download(app, hasNoVoice(voice) ? "voice.get" : "voice.get_better"),
  ];
}

/** @param {App} app */
function voiceChoice(app) {
  const { host, level } = app.state.voice;
  const options = localVoices().map(({ name }) => h("option", { value: name }, name));
  if (host) options.push(h("option", { value: HOSTS_VOICE }, t("voice.hosts", { name: host })));
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => pickVoice(target.value);
  const select = h("select", { value: localVoice()?.name ?? HOSTS_VOICE, onchange }, options);
  const listen = button(t("voice.try"), () => app.host("try_voice"), { icon: "sound", look: "small", disabled: level === "off" });
  return h(".row.voice-choice", options.length > 0 && h("label.field.grow", t("voice.pick"), select), listen);
}

/** @param {App} app @param {string} label @param {unknown} [beside] */
function download(app, label, beside) {
  const { offer, download: under } = app.state.voice;
  /** @param {boolean} wanted */
  const want = (wanted) => () => app.host("get_voice", { wanted });
  if (under && !under.problem) {
    const stage = t(`voice.stage_${under.stage}`);
    const bar = h("progress.grow", { key: under.stage, "aria-label": stage, ...(under.share === null ? {} : { value: under.share }) });
    return h(".row.voice-download", h("span", stage), bar, button(t("cancel"), want(false), { look: "small" }));
  }
  return h(
    ".column",
    under && h("p", { role: "alert" }, wording("refused", { key: "failed", params: under.problem, text: "" })),
    h(".row", button(t(label), want(true), { icon: "down", look: "small gold" }), beside),
    h("p.hint", t("voice.get_hint"), " ", offer && t(offer)),
  );
}

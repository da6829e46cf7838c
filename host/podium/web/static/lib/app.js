// What every screen is handed: the host's latest state, and the ways to act on it.

import { dressCast } from "./cast.js";
import { redraw } from "./dom.js";
import { has, t } from "./i18n.js";
import { Socket } from "./socket.js";

const TOAST_MS = 6000;

export class App {
  state = {};
  connected = null; // until it has been tried
  stopped = false; // on purpose, so the lost connection is no news
  toasted = null;
  #toastTimer = null;
  #socket;

  /** `page` may have opened(send), changed(parts), effect(effect) and turnedAway(). */
  constructor(page) {
    this.#socket = new Socket({
      opened: (send) => page.opened?.(send),
      received: (message) => this.#receive(message, page),
      lost: () => this.#setConnected(false),
      turnedAway: () => {
        this.state = {};
        this.#setConnected(null);
        page.turnedAway?.();
      },
    });
  }

  get view() {
    return this.state.game?.view ?? null;
  }

  connect() {
    this.#socket.connect();
  }

  /** Resolves to the reply, or shows the refusal and resolves to null. */
  async send(message) {
    const reply = await this.#socket.request(message);
    if (reply.type !== "error") return reply;
    this.toast(wording("refused", reply));
    return null;
  }

  act(action) {
    this.toast(null); // an earlier refusal must not seem to answer this
    return this.send({ to: "game", ...action });
  }

  host(order, fields) {
    return this.send({ to: "host", do: order, ...fields });
  }

  undo() {
    return this.host("undo");
  }

  toast(text) {
    this.toasted = text;
    clearTimeout(this.#toastTimer);
    if (text) this.#toastTimer = setTimeout(() => this.toast(null), TOAST_MS);
    redraw();
  }

  #receive({ type, ...parts }, page) {
    if (type === "state") {
      // The host leaves a bulky field out of a view for as long as it is unchanged.
      if (parts.game && parts.game.id === this.state.game?.id) parts.game.view = { ...this.view, ...parts.game.view };
      Object.assign(this.state, parts);
      if (parts.settings) dressCast(parts.settings);
      page.changed?.(parts);
      this.#setConnected(true);
    } else if (type === "effect") {
      page.effect?.(parts);
      redraw();
    }
  }

  #setConnected(connected) {
    this.connected = connected;
    redraw();
  }
}

/** The host's {key, params, text} in the page's language, or in the host's English if the key is unknown. */
export function wording(prefix, { key, params, text }) {
  if (!has(`${prefix}.${key}`)) return text;
  // A parameter may be a sentence of the host's in its turn: the reason for a refusal, say.
  const worded = Object.entries(params ?? {}).map(([name, value]) => [
    name,
    value?.key ? wording("reason", value) : value,
  ]);
  return t(`${prefix}.${key}`, Object.fromEntries(worded));
}

/** An HTTP request. Resolves to {body} or, if it is refused, to its {key} and a {problem} worded for a player. */
export async function ask(url, options) {
  try {
    const response = await fetch(url, options);
    const body = await response.json().catch(() => ({ key: "bad_request" }));
    return response.ok ? { body } : { problem: wording("refused", body), key: body.key };
  } catch {
    return { problem: t("refused.offline"), key: "offline" };
  }
}

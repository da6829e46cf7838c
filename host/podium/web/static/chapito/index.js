// Chapito's screens, as the shell loads them.

import { freeze } from "./calls/send.js";
import { deckEditor } from "./editor/index.js";
import { simulatorKey } from "./handling.js";
import { howTo } from "./how-to.js";
import { onAnnouncement } from "./moments.js";
import { forgetButton, hasKeys } from "./one-press.js";
import { phone } from "./phone.js";
import { screen } from "./screen.js";
import { startForm } from "./start-form.js";

// The space bar is the call wherever the focus is; Enter presses buttons.
function onKey(event, app) {
  if (app.state.game.over) return;
  if (event.key === " ") {
    event.preventDefault();
    if (!event.repeat) freeze(app, hasKeys(app.view));
  } else if (app.state.sim) {
    simulatorKey(app, event);
  }
}

// Only the host can close a peeked hand, and it may be gone for good.
function hideSecrets({ view }) {
  if (view.peek === null || view.open_hands) return;
  view.players[view.peek].hand = null;
  view.peek = null;
}

export default {
  mascots: ["elephant", "lion", "seal"],
  startForm,
  forget: forgetButton,
  hideSecrets,
  screen,
  phone,
  howTo,
  deckEditor,
  onKey,
  onEffect: onAnnouncement,
  hasButtons: ({ view }) => hasKeys(view),
};

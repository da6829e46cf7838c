// The game's big moments, flashed over the stage for a few seconds: a photo, a wrong call, a fall.

import { block, stack, tablePicture } from "../lib/cast.js";
import { h, redraw } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { card } from "./cards.js";
import { local } from "./local.js";
import { sharedSeats } from "./players.js";
import { nameOf, verdictText } from "./words.js";

const MOMENT_MS = 3500;
const TUMBLERS = ["clown", "elephant", "monkey"];

export function flash(app, moment) {
  const here = local(app);
  here.moment = moment;
  setTimeout(() => {
    if (here.moment === moment) here.moment = null;
    redraw();
  }, MOMENT_MS);
}

export function onAnnouncement({ effect, event, players }, app) {
  if (effect === "hush") local(app).moment = null;
  if (event !== "fall") return;
  local(app).unheardAt = null;
  flash(app, { key: "fall", name: players[0] });
}

/** A verdict on this screen's own frozen table stays there; any other is flashed. A phone minds its own. */
export function noteVerdicts(app) {
  const { view } = app;
  const here = local(app);
  if (!view.verdicts.length) here.judged = null; // it was undone
  if (!view.frozen) Object.assign(here, { judged: null, caller: null });
  for (const verdict of view.verdicts.filter(({ n }) => n > here.lastVerdict)) {
    here.lastVerdict = verdict.n;
    here.calledAt = view.moves;
    if (view.seat !== null && verdict.seat !== view.seat) continue;
    const calledHere = verdict.seat === null || sharedSeats(view).includes(verdict.seat);
    if (view.seat === null && view.frozen && calledHere) here.judged = verdict;
    else flash(app, { key: verdict.n, verdict });
  }
}

export function moment(app) {
  const now = local(app).moment;
  const shown = now && (now.verdict ? verdictView(app.view, now.verdict) : fall(now));
  return h(".moments", { role: "status" }, now && h(".moment", { key: now.key }, shown));
}

function fall({ name }) {
  return h(
    ".crash",
    h(
      ".crash-cast",
      TUMBLERS.map((character) => block(character, { alt: "" })),
    ),
    h("strong.poster-title", t("fall.crash")),
    name && h("p", t("fall.whose", { name })),
  );
}

export function verdictView(view, verdict) {
  const { good, seat } = verdict;
  const name = nameOf(view, seat);
  const photo = good && view.album.findLast((entry) => entry.n === verdict.n);
  const cheer = name ? t("verdict.bravo", { name }) : t("verdict.yes");
  return h(
    ".verdict",
    { key: verdict.n, class: good ? "good" : "bad" },
    verdict.card && card(verdict.card),
    h(
      ".verdict-words",
      h("span.verdict-mark", icon(good ? "check" : "close")),
      h("strong", good ? cheer : t("verdict.no")),
      h("p", verdictText({ ...verdict, params: { name, ...verdict.params } })),
      !good && verdict.params.character && block(verdict.params.character, { alt: "" }),
    ),
    photo && polaroid(photo),
  );
}

/** The "photo" that a scored card took. On trust it is of the whole table. */
export function polaroid(photo, ...caption) {
  const { table, podium, card: scored, unsure } = photo;
  if (!scored) return h("figure.polaroid.whole", h(".polaroid-picture", tablePicture(table, [], unsure)), h("figcaption", caption));
  const blocks = table[podium];
  return h(
    "figure.polaroid",
    h(".polaroid-picture", { style: { "--floors": blocks.length } }, stack(podium, blocks, scored.characters, unsure)),
    h("figcaption", caption),
  );
}

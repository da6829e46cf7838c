// Finding the boards, and naming their colours.

import { PODIUMS, emblem, podiumName } from "../lib/cast.js";
import { h } from "../lib/dom.js";
import { capital, t } from "../lib/i18n.js";
import { choice, notice } from "../lib/widgets.js";
import { ask, boardLabel, finding, instruction, lightButton } from "./parts.js";

// The steps themselves mend the first three. Boards get handled and plugged in here, which mimics the other two.
const NO_NEWS = ["not_adopted", "no_colour", "not_calibrated", "rubbing", "reboots"];

function controls(app, board) {
  const options = PODIUMS.map((value) => ({ value, label: capital(podiumName(value)), picture: emblem(value) }));
  const name = (colour) => ask(app, "colour", { board: board.id, colour });
  return h(".row.su-naming", lightButton(app, board), choice(t("su.boards.which"), options, board.colour, name));
}

function card(app, board) {
  return h(
    "li.su-board",
    { key: board.id, class: { pressed: board.pressed } },
    h(".row", h("h3", boardLabel(board)), board.pressed && h("span.badge", t("su.boards.pressed"))),
    board.online && controls(app, board),
    board.findings.filter(({ code }) => !NO_NEWS.includes(code)).map(finding),
  );
}

export function boards(app, view) {
  const found = view.page.boards;
  const count = found.filter((board) => board.online).length;
  const wanted = view.done.boards ? "su.boards.done" : count ? "su.boards.do" : "su.boards.plug";
  return [
    instruction(t(wanted)),
    h("ul.plain.column", found.map((board) => card(app, board))),
    count < PODIUMS.length && notice("info", h("strong", t("su.boards.found", { count })), " ", t("su.boards.search")),
  ];
}

// The table of a call, as a photograph.

import { tablePicture } from "../../lib/cast.js";
import { h } from "../../lib/dom.js";

/** @import { Snapshot } from "../protocol.js" */

/** @param {Snapshot | null} snapshot @param {string} caption @param {unknown[]} marked Characters. */
export function photograph(snapshot, caption, marked) {
  return h(
    "figure.polaroid.frozen-table",
    h(".polaroid-picture", snapshot && tablePicture(snapshot.table, marked, snapshot.unsure)),
    h("figcaption", caption),
  );
}

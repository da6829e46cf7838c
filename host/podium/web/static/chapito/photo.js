import { freeze } from "./calls/send.js";
import { hasKeys } from "./one-press.js";

/** @param {import("./types.js").App} app */
export const callPhoto = (app) => freeze(app, hasKeys(app.view));

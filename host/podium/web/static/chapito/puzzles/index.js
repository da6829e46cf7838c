// The puzzles' screens, as the shell loads them.

import { sayText, stillHolds } from "../course/lines.js";
import { onKey } from "../course/screens.js";
import { onAnnouncement } from "../moments.js";
import { howTo } from "./how-to.js";
import { phone, screen } from "./screen.js";
import { startForm } from "./start.js";

export default { startForm, screen, phone, howTo, onKey, onEffect: onAnnouncement, sayText, stillHolds };

// The puzzles' screens, as the shell loads them.

import { onKey } from "../goals/screens.js";
import { onAnnouncement } from "../moments.js";
import { fame } from "./fame.js";
import { howTo } from "./how-to.js";
import { phone, screen } from "./screen.js";
import { startForm } from "./start.js";

export default { startForm, screen, phone, howTo, fame, onKey, onEffect: onAnnouncement };

// Body Party's screens, as the shell loads them.

import { onKey } from "./buttons.js";
import { howTo } from "./howto.js";
import { onEffect, screen } from "./screen.js";
import { startForm } from "./start-form.js";

const mascots = ["acrobat", "clown", "strongman"];

export default { mascots, screen, phone: screen, startForm, howTo, onKey, onEffect };

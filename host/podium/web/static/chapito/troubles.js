export function tellTroubles(/** @type {unknown} */ app) { return app; }

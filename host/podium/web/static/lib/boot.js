// A page is many files, and Wi-Fi can drop any of them. This plain script comes first, and needs no other.
// If a file fails, or none comes for a while, it shows the page's own word about that, and loads again when it can.

{
  const STALLED_MS = 12_000;
  const RETRY_MS = 2000;
  let isCut = false;
  let stallTimer = 0;

  const hasStarted = () => Boolean(document.getElementById("root")?.hasChildNodes());

  // Loading again while the host is out of reach would leave the browser's own error page, which never retries.
  const reloadWhenInReach = () =>
    fetch("/games.json", { signal: AbortSignal.timeout(2 * RETRY_MS) }).then(
      () => location.reload(),
      () => setTimeout(reloadWhenInReach, RETRY_MS),
    );

  const cut = () => {
    if (isCut) return;
    isCut = true;
    document.documentElement.classList.add("cut");
    setTimeout(reloadWhenInReach, RETRY_MS);
  };

  const awaitProgress = () => {
    clearTimeout(stallTimer);
    stallTimer = setTimeout(() => hasStarted() || cut(), STALLED_MS);
  };

  /** @param {Event} event */
  const onerror = ({ target }) => {
    const isFile = target instanceof HTMLScriptElement || (target instanceof HTMLLinkElement && target.rel !== "icon");
    if ((isFile || target === window) && !hasStarted()) cut();
  };

  addEventListener("error", onerror, true);
  new PerformanceObserver(awaitProgress).observe({ type: "resource" });
  awaitProgress();
}

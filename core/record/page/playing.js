// Watches a game that a person plays, in real time.
'use strict';

(() => {
  const page = /** @type {any} */ (globalThis);
  const driver = page.__quadshotDriver;
  const recordKey = 'F8';
  const betweenWatchesMs = 50;
  /** A window that is hidden draws nothing. */
  const longestCaptureMs = 20_000;

  setInterval(() => driver.hasScene() && page.__quadshot.watch(), betweenWatchesMs);

  /** Gives null if no frame is drawn. */
  driver.captureNow = async () => {
    driver.hideStats();
    const silence = new Promise((resolve) => setTimeout(resolve, longestCaptureMs));
    const dump = await Promise.race([page.__quadshot.capture(), silence]);
    return dump ? JSON.stringify(dump) : null;
  };

  /** @type {Promise<{view: object, dump: string | null}>[]} */
  const requested = [];
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key !== recordKey) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.type !== 'keydown' || event.repeat || !driver.hasScene()) return;
    const view = driver.survey();
    requested.push(driver.captureNow().then((/** @type {string | null} */ dump) => ({ view, dump })));
  }
  addEventListener('keydown', onKey, { capture: true });
  addEventListener('keyup', onKey, { capture: true });

  /** Gives what is on the screen, and the moments at which the key was pressed since the last call. */
  driver.news = async () => ({ moments: await Promise.all(requested.splice(0)), view: driver.survey() });
})();

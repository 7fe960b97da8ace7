// Steps the game frame by frame, on the clock of clock.js.
'use strict';

(() => {
  const page = /** @type {any} */ (globalThis);
  const driver = page.__quadshotDriver;
  /** The driver takes a long silence for a hang, so a call returns after about this long, and is made again. */
  const turnMs = 500;
  driver.paints = false;
  // Nobody would look at another window, or close it.
  window.open = () => null;

  let lastFrameAt = 0;

  let loadsSinceFrame = 0;
  let mostLoadsForFrame = 1000;

  /** @param {number} deadline */
  async function finishLoads(deadline) {
    while (loadsSinceFrame < mostLoadsForFrame) {
      const outcome = await driver.finishNextLoad();
      if (outcome === 'none') return true;
      if (outcome === 'finished') loadsSinceFrame++;
      if (driver.real.now() > deadline) return false;
    }
    // Some games ask again the moment that a request fails. They would never get to a frame.
    mostLoadsForFrame = 10;
    return true;
  }

  async function stepFrame() {
    // A server answers in real time, and the game would give up on it if its own time ran faster.
    const early = driver.hasNetwork ? lastFrameAt + 16 - driver.real.now() : 0;
    if (early > 0) await new Promise((resolve) => driver.real.setTimeout(resolve, early));
    lastFrameAt = driver.real.now();
    loadsSinceFrame = 0;
    driver.tick();
    page.__quadshot.watch();
  }

  /**
   * Steps `count` frames, or fewer if its turn ends or `isDone` says so. No frame starts while something loads.
   * @type {(count: number, isDone?: () => boolean) => Promise<number>}
   */
  driver.step = async (count, isDone = () => false) => {
    const deadline = driver.real.now() + turnMs;
    let stepped = 0;
    while (stepped < count && !isDone() && driver.real.now() < deadline && (await finishLoads(deadline))) {
      await stepFrame();
      stepped++;
    }
    return stepped;
  };

  /** The page's own scripts all run before any frame, unless a server is very slow to send one. */
  driver.pageLoaded = () =>
    new Promise((resolve) => {
      const longestMs = 20_000;
      addEventListener('load', () => resolve(null));
      driver.real.setTimeout(resolve, document.readyState === 'complete' ? 0 : longestMs);
    });

  /** @param {number} count */
  driver.stepUntilScene = (count) => driver.step(count, driver.hasScene);

  /** Captures the next frame that draws, and leaves the game standing there. */
  driver.captureNextFrame = async () => {
    // A game with a low frame rate draws only in some frames.
    const mostFrames = 120;
    const mostBlankFrames = 4;
    await finishLoads(Infinity);
    driver.hideStats();
    let isCaptured = false;
    const dump = page.__quadshot.capture();
    const noteEnd = () => (isCaptured = true);
    dump.then(noteEnd, noteEnd);
    driver.paints = true;
    driver.drawCount = 0;
    let frames = 0;
    const isDone = () => (isCaptured && (driver.drawCount > 0 || frames >= mostBlankFrames)) || frames >= mostFrames;
    for (await finishLoads(Infinity); !isDone(); await finishLoads(Infinity)) {
      await stepFrame();
      frames++;
    }
    driver.paints = false;
    return { frames, dump: isCaptured ? JSON.stringify(await dump) : null };
  };
})();

// Makes time and chance repeatable. Time stands still, except that each frame moves it on.
'use strict';

(() => {
  const driver = /** @type {any} */ (globalThis).__quadshotDriver;
  /** This is a little over 1/60 s, so that the engine's own pacing drops no frame. */
  const frameMs = 16.67;
  const startOfTime = Date.parse('2024-01-15T12:00:00Z');

  /** @param {number} seed */
  function mulberry32(seed) {
    return () => {
      seed = (seed + 0x6d2b79f5) | 0;
      let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
      bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
      return ((bits ^ (bits >>> 14)) >>> 0) / 0x100000000;
    };
  }

  Math.random = mulberry32(driver.seed);
  // These have a sequence of their own, so that they leave that of Math.random as it is.
  const nextSecret = mulberry32(~driver.seed);
  crypto.getRandomValues = (/** @type {any} */ array) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let i = 0; i < bytes.length; i++) bytes[i] = nextSecret() * 256;
    return array;
  };

  let elapsed = 0;
  const currentDate = () => Math.floor(startOfTime + elapsed);
  performance.now = () => elapsed;
  Date.now = currentDate;
  globalThis.Date = new Proxy(Date, {
    apply: (RealDate) => new RealDate(currentDate()).toString(),
    construct: (RealDate, given, type) => Reflect.construct(RealDate, given.length > 0 ? given : [currentDate()], type),
  });

  /** @type {Map<number, {callback: () => void, delay: number, due: number, repeats: boolean}>} */
  const timers = new Map();
  /** @type {Map<number, FrameRequestCallback>} */
  const frameCallbacks = new Map();
  let lastId = 0;

  /** @type {(repeats: boolean, handler: TimerHandler, timeout?: unknown, values?: unknown[]) => number} */
  function addTimer(repeats, handler, timeout, values = []) {
    const delay = Number(timeout) || 0;
    const callback = () => (typeof handler === 'function' ? handler(...values) : globalThis.eval(handler));
    timers.set(++lastId, { callback, delay, due: elapsed + delay, repeats });
    return lastId;
  }

  window.setTimeout = (handler, timeout, ...values) => addTimer(false, handler, timeout, values);
  window.setInterval = (handler, timeout, ...values) => addTimer(true, handler, timeout, values);
  window.clearTimeout = window.clearInterval = (id) => void timers.delete(Number(id));
  window.requestAnimationFrame = (callback) => {
    frameCallbacks.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => void frameCallbacks.delete(id);

  /** @param {() => void} callback */
  function runReportingErrors(callback) {
    try {
      callback();
    } catch (error) {
      reportError(error);
    }
  }

  /** Runs the timers that are due, the earliest first, and then the frame. What they ask for waits for the next one. */
  driver.tick = () => {
    elapsed += frameMs;
    const due = [...timers].filter(([, timer]) => timer.due <= elapsed);
    due.sort(([, first], [, second]) => first.due - second.due);
    for (const [id, timer] of due) {
      if (!timers.has(id)) continue;
      timer.due = elapsed + timer.delay;
      if (!timer.repeats) timers.delete(id);
      runReportingErrors(timer.callback);
    }
    for (const [id, callback] of [...frameCallbacks]) {
      if (frameCallbacks.delete(id)) runReportingErrors(() => callback(elapsed));
    }
  };
})();

// Holds back the end of each load, and lets the game hear of them in the order in which they began. So neither the speed
// of the machine nor that of the disk changes what the game does.
'use strict';

(() => {
  const driver = /** @type {any} */ (globalThis).__quadshotDriver;
  /** A load that takes longer is left to end when it will, as a request that a server keeps open must be. */
  const patienceMs = 10_000;

  /** @typedef {{announce?: () => void, isAbandoned?: boolean}} Load */
  /** @type {Load[]} */
  const queue = [];
  /** @type {Set<HTMLScriptElement>} A script runs as it arrives, so it cannot be held back. All else waits for it. */
  const scripts = new Set();
  let onProgress = () => {};

  /** Takes a place in the queue. Call the result when the load has ended, with what tells the game. */
  function begin() {
    /** @type {Load} */
    const load = {};
    queue.push(load);
    return (/** @type {() => void} */ announce) => {
      if (load.isAbandoned) return announce();
      load.announce ??= announce;
      onProgress();
    };
  }

  /** @type {<T>(promise: Promise<T>) => Promise<T>} */
  function inTurn(promise) {
    const end = begin();
    return new Promise((resolve, reject) => {
      promise.then(
        (value) => end(() => resolve(value)),
        (error) => end(() => reject(error)),
      );
    });
  }

  /** @type {[any, string[]][]} */
  const promising = [
    [window, ['fetch', 'createImageBitmap']],
    [Response.prototype, ['arrayBuffer', 'blob', 'json', 'text']],
    [Blob.prototype, ['arrayBuffer', 'text']],
    [WebAssembly, ['compile', 'compileStreaming', 'instantiate', 'instantiateStreaming']],
    [Object.getPrototypeOf(document.fonts), ['load']],
    [FontFace.prototype, ['load']],
    [HTMLImageElement.prototype, ['decode']],
  ];
  for (const [owner, names] of promising) {
    for (const name of names) {
      owner[name] = new Proxy(owner[name], { apply: (real, self, given) => inTurn(real.apply(self, given)) });
    }
  }

  const { decodeAudioData } = BaseAudioContext.prototype;
  /** @type {typeof decodeAudioData} @this {BaseAudioContext} */
  BaseAudioContext.prototype.decodeAudioData = function (bytes, onDecoded, onFailed) {
    const decoded = inTurn(decodeAudioData.call(this, bytes));
    if (onDecoded || onFailed) decoded.then(onDecoded, onFailed);
    return decoded;
  };

  /**
   * This holds what takes the events of a target while it loads.
   * @type {WeakMap<EventTarget, (event: Event) => void>}
   */
  const holders = new WeakMap();
  /** @param {Event} event */
  function hold(event) {
    const holder = event.isTrusted && event.currentTarget && holders.get(event.currentTarget);
    if (!holder) return;
    event.stopImmediatePropagation();
    holder(event);
  }

  /** @type {WeakMap<EventTarget, () => void>} */
  const cancellers = new WeakMap();
  /**
   * Keeps the last event of each type until one of `lastTypes` comes, and sends copies when it is the target's turn.
   * @type {(target: EventTarget, lastTypes: string[]) => void}
   */
  function holdEvents(target, lastTypes) {
    const end = begin();
    /** @type {Map<string, any>} */
    const events = new Map();
    cancellers.set(target, () => {
      holders.delete(target);
      events.clear();
      end(() => {});
    });
    holders.set(target, (event) => {
      events.set(event.type, event);
      if (!lastTypes.includes(event.type)) return;
      holders.delete(target);
      end(() => {
        const order = ['progress', 'readystatechange', 'load', 'canplaythrough', 'error', 'timeout', 'loadend'];
        const held = order.flatMap((type) => events.get(type) ?? []);
        for (const event of held) target.dispatchEvent(new event.constructor(event.type, event));
      });
    });
  }

  window.XMLHttpRequest = class extends XMLHttpRequest {
    #isAsynchronous = true;

    constructor() {
      super();
      for (const type of ['readystatechange', 'progress', 'load', 'error', 'timeout', 'loadend']) {
        this.addEventListener(type, hold);
      }
    }

    /** @param {any[]} given */
    open(...given) {
      cancellers.get(this)?.();
      this.#isAsynchronous = given.length < 3 || Boolean(given[2]);
      Reflect.apply(super.open, this, given);
    }

    /** @param {any} [body] */
    send(body) {
      super.send(body);
      if (this.#isAsynchronous) holdEvents(this, ['loadend']);
    }

    abort() {
      cancellers.get(this)?.();
      super.abort();
    }
  };

  /** @type {(type: {prototype: object}, onSet: (element: any, address: unknown) => void) => void} */
  function watchSource(type, onSet) {
    const real = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(type.prototype, 'src'));
    Object.defineProperty(type.prototype, 'src', {
      ...real,
      set(address) {
        onSet(this, address);
        real.set?.call(this, address);
      },
    });
  }

  for (const type of [HTMLImageElement, HTMLMediaElement]) {
    watchSource(type, (element, address) => {
      cancellers.get(element)?.();
      if (!address || element.preload === 'none' || element.loading === 'lazy') return;
      const lastTypes = ['load', 'canplaythrough', 'error'];
      for (const name of lastTypes) element.addEventListener(name, hold, { capture: true });
      holdEvents(element, lastTypes);
    });
  }

  watchSource(HTMLScriptElement, (script) => {
    // Scripts then run in the order in which they were added.
    script.async = false;
    scripts.add(script);
    const end = () => {
      scripts.delete(script);
      onProgress();
    };
    for (const name of ['load', 'error']) script.addEventListener(name, end);
  });

  const channel = new MessageChannel();
  const nextTask = () =>
    new Promise((resolve) => {
      channel.port1.onmessage = resolve;
      channel.port2.postMessage(null);
    });

  /**
   * Tells whether anything ended in time.
   * @returns {Promise<boolean>}
   */
  const progress = () =>
    new Promise((resolve) => {
      const timer = driver.real.setTimeout(() => resolve(false), patienceMs);
      onProgress = () => {
        driver.real.clearTimeout(timer);
        resolve(true);
      };
    });

  /**
   * Tells the game of the next load if it has ended, or else waits for news of any.
   * @returns {Promise<'finished' | 'waited' | 'none'>}
   */
  driver.finishNextLoad = async () => {
    await nextTask();
    const waitsForScript = [...scripts].some((script) => script.isConnected);
    if (!waitsForScript && queue.length === 0) return 'none';
    if (!waitsForScript && queue[0].announce) {
      queue.shift()?.announce?.();
      return 'finished';
    }
    if (!(await progress())) {
      scripts.clear();
      const slow = queue.filter((load) => !load.announce);
      for (const load of slow) load.isAbandoned = true;
      queue.splice(0, queue.length, ...queue.filter((load) => load.announce));
    }
    return 'waited';
  };
})();

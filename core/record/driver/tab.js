// This is one page of the browser, with empty storage and our scripts in it.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { ProtocolError } = require('./devtools.js');
const { Failure, GameFailure, OutOfTime } = require('./failure.js');
const { shortened } = require('./terminal.js');

/** A call into the page returns within a second, unless a script of the game never does. */
const longestSilenceSeconds = 30;

/**
 * @typedef {object} Site All the tabs of a run share this.
 * @property {import('./devtools.js').DevTools} devTools
 * @property {string} userAgent
 * @property {string} address
 * @property {string} captureScript
 * @property {boolean} hasNetwork
 * @property {number} deadline It is a time as Date.now() counts it.
 * @property {import('./mishaps.js').Mishaps} mishaps
 *
 * @typedef {[number, number]} Size
 */

/** The page went to another document while it was asked. */
class Navigated extends Error {}

/** @type {(site: Site, names: string[], seed: number) => string} */
function pageScript({ hasNetwork, captureScript }, names, seed) {
  const own = names.map((name) => fs.readFileSync(path.join(__dirname, '..', 'page', name), 'utf8'));
  return `if (window === top) {
    globalThis.__quadshotDriver = ${JSON.stringify({ seed, hasNetwork })};
    __quadshotDriver.real = {
      now: performance.now.bind(performance),
      setTimeout: setTimeout.bind(window),
      clearTimeout: clearTimeout.bind(window),
    };
    ${own.join('\n')}
    ${captureScript}
  }`;
}

class Tab {
  #site;
  #contextId = '';
  #sessionId = '';
  /** @type {(() => void)[]} */
  #unsubscribers = [];
  #hasCrashed = false;
  targetId = '';
  /** Its player or the game has closed it. */
  wasClosed = false;

  /** @param {Site} site */
  constructor(site) {
    this.#site = site;
  }

  /** @param {{seed: number, scripts: string[], hasWindow?: boolean}} options */
  async open({ seed, scripts, hasWindow = false }) {
    const { devTools, userAgent } = this.#site;
    const { browserContextId } = await devTools.send('Target.createBrowserContext');
    this.#contextId = browserContextId;
    await devTools.send('Browser.setDownloadBehavior', { behavior: 'deny', browserContextId });
    const { targetId } = await devTools.send('Target.createTarget', { url: 'about:blank', browserContextId });
    this.targetId = targetId;
    this.#sessionId = (await devTools.send('Target.attachToTarget', { targetId, flatten: true })).sessionId;
    this.#listen(hasWindow);
    const repeatable = () => [
      this.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
      this.send('Emulation.setLocaleOverride', { locale: 'en-US' }),
      this.send('Emulation.setTimezoneOverride', { timezoneId: 'UTC' }),
      this.send('Emulation.setUserAgentOverride', { userAgent, acceptLanguage: 'en-US' }),
    ];
    await Promise.all([
      this.send('Page.enable'),
      this.send('Runtime.enable'),
      this.send('Log.enable'),
      ...(hasWindow ? [] : repeatable()),
      this.#site.hasNetwork || this.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }] }),
      this.send('Page.addScriptToEvaluateOnNewDocument', { source: pageScript(this.#site, scripts, seed) }),
    ]);
  }

  /** @type {(size: Size, scale?: number) => Promise<unknown>} */
  setViewport([width, height], scale = 1) {
    const screen = { screenWidth: width, screenHeight: height, deviceScaleFactor: 1, mobile: false };
    return this.send('Emulation.setDeviceMetricsOverride', { width, height, scale, ...screen });
  }

  /** @param {boolean} hasWindow */
  #listen(hasWindow) {
    const { devTools, mishaps, address } = this.#site;
    /** @type {(method: string, params: object) => void} */
    const answer = (method, params) => void devTools.trySending(method, params, this.#sessionId);
    this.on('Inspector.targetCrashed', () => {
      this.#hasCrashed = true;
      void this.close();
    });
    this.on('Runtime.exceptionThrown', ({ exceptionDetails }) => mishaps.noteException(exceptionDetails));
    this.on('Runtime.consoleAPICalled', ({ type, args }) => type === 'error' && mishaps.noteLoggedError(args));
    this.on('Log.entryAdded', ({ entry }) => entry.source === 'network' && mishaps.noteFailedLoad(entry));
    if (!hasWindow) {
      this.on('Page.javascriptDialogOpening', ({ type }) => {
        answer('Page.handleJavaScriptDialog', { accept: type === 'beforeunload' });
      });
    }
    // The proxy would refuse it too, but then an error page would take the game's place.
    this.on('Fetch.requestPaused', ({ requestId, request }) => {
      if (request.url.startsWith(new URL('/', address).href)) return answer('Fetch.continueRequest', { requestId });
      mishaps.noteFailedLoad(request);
      answer('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    });
  }

  /** @type {(event: string, listener: (params: any) => unknown) => void} */
  on(event, listener) {
    /** @type {(params: any, sessionId: string) => unknown} */
    const own = (params, sessionId) => sessionId === this.#sessionId && listener(params);
    this.#site.devTools.on(event, own);
    this.#unsubscribers.push(() => this.#site.devTools.off(event, own));
  }

  /** @type {(method: string, params?: object, seconds?: number) => Promise<any>} */
  async send(method, params, seconds = longestSilenceSeconds) {
    const { devTools, deadline } = this.#site;
    const timeLeft = deadline - Date.now();
    const outOfTime = new OutOfTime('the time of --timeout has passed');
    if (timeLeft <= 0) throw outOfTime;
    const hang = new GameFailure(`the game hangs: its page has not answered for ${seconds} seconds`);
    let timer;
    const silence = new Promise((_, reject) => {
      const waitMs = Math.min(timeLeft, seconds * 1000, 2 ** 31 - 1);
      timer = setTimeout(() => reject(waitMs === timeLeft ? outOfTime : hang), waitMs);
    });
    try {
      return await Promise.race([devTools.send(method, params, this.#sessionId), silence]);
    } catch (error) {
      throw error instanceof ProtocolError ? this.#explain(error) : error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** @param {ProtocolError} error */
  #explain(error) {
    if (this.#site.devTools.isClosed) return new Failure('the browser has closed');
    if (this.#hasCrashed) return new GameFailure("the game's page has crashed");
    this.wasClosed ||= /has closed|session/i.test(error.message);
    if (this.wasClosed) return new GameFailure("the game's page has closed");
    if (/context|navigated/i.test(error.message)) return new Navigated();
    return new Failure(`the browser refused a command: ${error.message}`);
  }

  async navigate() {
    const { address } = this.#site;
    const { errorText } = await this.send('Page.navigate', { url: address });
    if (errorText) throw new GameFailure(`cannot open ${address.replace(/[?#].*/s, '')}: ${errorText}`);
  }

  async forgetHistory() {
    // The new page is in the history only once it can answer.
    await this.evaluate('null', Infinity).catch(() => {});
    await this.#site.devTools.trySending('Page.resetNavigationHistory', {}, this.#sessionId);
  }

  /**
   * Calls a function that the page's scripts have put on `__quadshotDriver`.
   * @type {(name: string, values?: unknown[], seconds?: number) => Promise<any>}
   */
  call(name, values = [], seconds = undefined) {
    return this.evaluate(`__quadshotDriver.${name}(...${JSON.stringify(values)})`, seconds);
  }

  /** @type {(expression: string, seconds?: number) => Promise<any>} */
  async evaluate(expression, seconds) {
    const options = { expression, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails } = await this.send('Runtime.evaluate', options, seconds);
    if (!exceptionDetails) return result.value;
    const [cause] = String(exceptionDetails.exception?.description ?? exceptionDetails.text).split('\n');
    throw new GameFailure(`cannot read the running game: ${shortened(cause)}`);
  }

  async close() {
    for (const unsubscribe of this.#unsubscribers.splice(0)) unsubscribe();
    await this.#site.devTools.trySending('Target.disposeBrowserContext', { browserContextId: this.#contextId });
  }
}

module.exports = { Navigated, Tab };

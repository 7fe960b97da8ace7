// This module collects what went wrong inside the game. It often explains a screen that is empty, or that never comes.
'use strict';

const { listed, report, shortened } = require('./terminal.js');

const mostKept = 100;

/** @type {(texts: Set<string>, text: string) => void} */
function keep(texts, text) {
  if (texts.size < mostKept) texts.add(shortened(text.split('\n')[0]));
}

class Mishaps {
  /** @type {Set<string>} */
  #exceptions = new Set();
  /** @type {Set<string>} */
  #loggedErrors = new Set();
  /** @type {Set<string>} */
  #refusedHosts = new Set();
  #server;
  #hasNetwork;

  /**
   * @param {import('./game_server.js').GameServer | undefined} server
   * @param {boolean} hasNetwork
   */
  constructor(server, hasNetwork) {
    this.#server = server;
    this.#hasNetwork = hasNetwork;
  }

  /** @param {{text: string, exception?: {description?: string, value?: unknown}}} details */
  noteException({ text, exception }) {
    keep(this.#exceptions, String(exception?.description ?? exception?.value ?? text));
  }

  /** @param {{description?: string, value?: unknown}[]} values */
  noteLoggedError(values) {
    keep(this.#loggedErrors, values.map(({ description, value }) => description ?? String(value)).join(' '));
  }

  /** @param {{url?: string, text?: string}} load A WebSocket's address is only in the text. */
  noteFailedLoad({ url, text }) {
    if (this.#hasNetwork || !this.#server) return;
    const host = /\bwss?:\/\/([^/']+)/.exec(text ?? '')?.[1] ?? /^https?:\/\/([^/?#]+)/.exec(url ?? '')?.[1];
    if (host && host !== new URL(this.#server.address).host) keep(this.#refusedHosts, host.replace(/.*@/, ''));
  }

  /** @param {boolean} hasFailed Games log errors that do no harm, so those are shown only after a failure. */
  print(hasFailed) {
    const missing = this.#server?.missingFiles ?? new Set();
    if (this.#exceptions.size > 0) report('warning', `the game threw ${listed(this.#exceptions)}`);
    if (hasFailed && this.#loggedErrors.size > 0) report('note', `the game logged ${listed(this.#loggedErrors)}`);
    if (missing.size > 0) report('warning', `the game asked for files that its folder lacks: ${listed(missing)}`);
    if (this.#refusedHosts.size > 0) {
      report('note', `the game was kept from reaching ${listed(this.#refusedHosts)}; --allow-network lets it`);
    }
  }
}

module.exports = { Mishaps };

// This module speaks the DevTools protocol over a browser's pipes: JSON messages, each ended by a zero byte.
'use strict';

const { EventEmitter } = require('node:events');

/** The browser refused a command, or closed before it answered. */
class ProtocolError extends Error {}

/** Emits each event under its method's name, with its parameters and its session. */
class DevTools extends EventEmitter {
  #output;
  #lastId = 0;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void, sessionId?: string}>} */
  #unanswered = new Map();
  /** @type {Buffer[]} */
  #pieces = [];
  isClosed = false;

  /**
   * @param {NodeJS.WritableStream} output
   * @param {NodeJS.ReadableStream} input
   */
  constructor(output, input) {
    super();
    this.#output = output.on('error', () => this.#close());
    input.on('data', (bytes) => this.#receive(bytes));
    input.on('error', () => this.#close()).on('close', () => this.#close());
    this.on('Target.detachedFromTarget', ({ sessionId }) => this.#refuse((asked) => asked === sessionId));
  }

  /** @type {(method: string, params?: object, sessionId?: string) => Promise<any>} */
  send(method, params = {}, sessionId = undefined) {
    return new Promise((resolve, reject) => {
      if (this.isClosed) return reject(new ProtocolError('it has closed'));
      this.#unanswered.set(++this.#lastId, { resolve, reject, sessionId });
      this.#output.write(`${JSON.stringify({ id: this.#lastId, method, params, sessionId })}\0`);
    });
  }

  /**
   * Sends to a page that may have gone.
   * @type {(method: string, params?: object, sessionId?: string) => Promise<void>}
   */
  async trySending(method, params, sessionId) {
    await this.send(method, params, sessionId).catch(() => {});
  }

  /** @param {Buffer} bytes */
  #receive(bytes) {
    for (let end = bytes.indexOf(0); end >= 0; end = bytes.indexOf(0)) {
      const text = Buffer.concat([...this.#pieces.splice(0), bytes.subarray(0, end)]).toString();
      bytes = bytes.subarray(end + 1);
      const { id, method, params, sessionId, result, error } = JSON.parse(text);
      if (method) this.emit(method, params, sessionId);
      else if (error) this.#unanswered.get(id)?.reject(new ProtocolError(error.message));
      else this.#unanswered.get(id)?.resolve(result);
      this.#unanswered.delete(id);
    }
    this.#pieces.push(bytes);
  }

  /** @param {(sessionId?: string) => boolean} isGone */
  #refuse(isGone) {
    for (const [id, { reject, sessionId }] of this.#unanswered) {
      if (isGone(sessionId) && this.#unanswered.delete(id)) reject(new ProtocolError('it has closed'));
    }
  }

  #close() {
    this.isClosed = true;
    this.#refuse(() => true);
  }
}

module.exports = { DevTools, ProtocolError };

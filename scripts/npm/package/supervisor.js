// The main thread's side of the threads that run WebAssembly. Those never return to an event loop: they send a
// request, and sleep until a bell in shared memory says that its answer has come.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { MessageChannel, Worker } = require('node:worker_threads');

/** @typedef {Record<string, (details: any) => unknown>} Handlers What to answer to each kind of request. */

/** Twice what a program has on Linux. */
const stackSizeMb = 16;
/** A thread cannot be stopped while it waits in a system call, for example for standard input. */
const longestStopMs = 250;

class Thread {
  /** @type {Set<string>} The bytes of each path, as Latin-1. */
  #leftovers = new Set();
  #port;
  #worker;

  /**
   * @param {Handlers} handlers
   * @param {(cause: string) => void} onCrash
   */
  constructor(handlers, onCrash) {
    const { port1, port2 } = new MessageChannel();
    const bell = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    /** @type {Handlers} */
    const all = {
      ...handlers,
      setLeftover: ({ file, isLeftover }) => void this.#leftovers[isLeftover ? 'add' : 'delete'](file),
      // Only these streams show UTF-8 and colours rightly in a Windows console.
      print: ({ descriptor, bytes }) =>
        new Promise((done) => (descriptor === 1 ? process.stdout : process.stderr).write(bytes, () => done(null))),
    };
    this.#port = port1.on('message', async ({ kind, details }) => {
      port1.postMessage(await all[kind](details));
      Atomics.store(bell, 0, 1);
      Atomics.notify(bell, 0);
    });
    this.#worker = new Worker(path.join(__dirname, 'thread.js'), {
      workerData: { port: port2, bell },
      transferList: [port2],
      resourceLimits: { stackSizeMb },
      // Otherwise Node opens the process's own streams, which makes a pipe non-blocking for all who share it.
      stdout: true,
      stderr: true,
    }).on('error', (error) => onCrash(error.message));
  }

  /** Ends it wherever it is, and removes the files that it was writing. */
  async stop() {
    this.#port.removeAllListeners('message');
    await Promise.race([this.#worker.terminate(), new Promise((done) => setTimeout(done, longestStopMs))]);
    for (const file of this.#leftovers) fs.rmSync(Buffer.from(file, 'latin1'), { force: true });
  }
}

class Supervisor {
  /** @type {Thread[]} */
  #threads = [];

  /**
   * @param {Handlers} handlers
   * @param {(cause: string) => void} onCrash
   */
  start(handlers, onCrash) {
    /** @param {number} code */
    const exit = async (code) => {
      if (this.#threads.length > 1) await this.stopAll();
      process.exit(code);
    };
    const thread = new Thread({ ...handlers, exit }, onCrash);
    this.#threads.push(thread);
    return thread;
  }

  async stopAll() {
    await Promise.allSettled(this.#threads.map((thread) => thread.stop()));
  }
}

module.exports = { Supervisor };

// This is the main thread's side of the threads that run WebAssembly. Those never return to an event loop: they send a
// request, and sleep until a bell in shared memory says that its answer has come.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { MessageChannel, Worker } = require('node:worker_threads');

/** @typedef {Record<string, (details: any) => unknown>} Handlers These answer each kind of request. */

/** This is twice what a program has on Linux. */
const stackSizeMb = 16;
/** A thread cannot be stopped while it waits in a system call, for example for standard input. */
const longestStopMs = 250;
const spareThreads = 2;

class Thread {
  /** @type {Set<string>} This holds the bytes of each path, as Latin-1. */
  #leftovers = new Set();
  #bell = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  #port;
  #worker;
  /** @type {Promise<string>} */
  #crash;

  /**
   * Its first request waits until serve() is called.
   * @param {WebAssembly.Module} [program] Only a worker is given this.
   */
  constructor(program) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    this.#worker = new Worker(path.join(__dirname, 'thread.js'), {
      workerData: { port: port2, bell: this.#bell, program },
      transferList: [port2],
      resourceLimits: { stackSizeMb },
      // Otherwise Node opens the process's own streams, which makes a pipe non-blocking for all who share it.
      stdout: true,
      stderr: true,
    });
    this.#crash = new Promise((done) => this.#worker.on('error', (error) => done(error.message)));
  }

  /**
   * @param {Handlers} handlers
   * @param {(cause: string) => void} onCrash
   */
  serve(handlers, onCrash) {
    /** @type {Handlers} */
    const all = {
      ...handlers,
      setLeftover: ({ file, isLeftover }) => void this.#leftovers[isLeftover ? 'add' : 'delete'](file),
      // Only these streams show UTF-8 and colours rightly in a Windows console.
      print: ({ descriptor, bytes }) =>
        new Promise((done) => (descriptor === 1 ? process.stdout : process.stderr).write(bytes, () => done(null))),
    };
    this.#port.on('message', async ({ kind, details }) => {
      this.#port.postMessage(await all[kind](details));
      Atomics.store(this.#bell, 0, 1);
      Atomics.notify(this.#bell, 0);
    });
    void this.#crash.then(onCrash);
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
  /** @type {Thread[]} These are among the others, and have no task yet. */
  #spares = [];

  /**
   * A worker takes as long to start as a small project takes to search, so the two go on side by side.
   * @param {WebAssembly.Module} program
   */
  startSpares(program) {
    setImmediate(() => {
      while (this.#spares.length < spareThreads) this.#spares.push(this.#newThread(program));
    });
  }

  /** @param {WebAssembly.Module} [program] */
  #newThread(program) {
    const thread = new Thread(program);
    this.#threads.push(thread);
    return thread;
  }

  /**
   * @param {Handlers} handlers
   * @param {(cause: string) => void} onCrash
   * @param {WebAssembly.Module} [program] With this, the thread is a worker.
   */
  start(handlers, onCrash, program) {
    /** @param {number} code */
    const exit = async (code) => {
      if (this.#threads.length > 1) await this.stopAll();
      process.exit(code);
    };
    const thread = this.#spares.shift() ?? this.#newThread(program);
    thread.serve({ ...handlers, exit }, onCrash);
    return thread;
  }

  async stopAll() {
    await Promise.allSettled(this.#threads.map((thread) => thread.stop()));
  }
}

module.exports = { Supervisor };

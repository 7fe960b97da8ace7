// The threads of one WorkerPool (core/platform/worker_pool.h). One that crashes or runs out of time is replaced.
'use strict';

/** As host::Outcome. */
const outcomes = { answer: 0, timeout: 1, crash: 2 };
const longestTimerMs = 2 ** 31 - 1;

/**
 * @typedef {object} Fork The program at the moment when it started its jobs.
 * @property {Uint8Array} memory
 * @property {number} stackPointer
 * @property {number} pool
 *
 * @typedef {{fork: Fork, count: number, workers: number, timeout: number}} Request
 * @typedef {{job: number, outcome: number, bytes: Uint8Array}} Outcome
 */

class Jobs {
  #supervisor;
  #program;
  #request;
  #started = 0;
  /** @type {Outcome[]} */
  #ended = [];
  #onEnded = () => {};

  /**
   * @param {import("./supervisor.js").Supervisor} supervisor
   * @param {WebAssembly.Module} program
   * @param {Request} request
   */
  constructor(supervisor, program, request) {
    this.#supervisor = supervisor;
    this.#program = program;
    this.#request = request;
    while (this.#started < Math.min(request.workers, request.count)) this.#startWorker();
  }

  async nextOutcome() {
    if (this.#ended.length === 0) await new Promise((done) => (this.#onEnded = () => done(null)));
    return this.#ended.shift();
  }

  /** @param {Outcome} outcome */
  #end(outcome) {
    this.#ended.push(outcome);
    this.#onEnded();
  }

  #startWorker() {
    const { fork, count, timeout } = this.#request;
    /** @type {number | null} */
    let job = this.#started++;
    /** @type {NodeJS.Timeout | undefined} */
    let timer;

    /** @type {(outcome: number, cause: string) => Promise<void>} */
    const lose = async (outcome, cause) => {
      const lost = job;
      job = null;
      clearTimeout(timer);
      await thread.stop();
      if (lost === null) return;
      if (this.#started < count) this.#startWorker();
      this.#end({ job: lost, outcome, bytes: Buffer.from(cause) });
    };

    /** @param {Uint8Array | null} answer To its last job, if it has had one. */
    const nextJob = (answer) => {
      clearTimeout(timer);
      if (answer !== null && job !== null) {
        this.#end({ job, outcome: outcomes.answer, bytes: answer });
        job = this.#started < count ? this.#started++ : null;
      }
      if (job !== null) timer = setTimeout(() => lose(outcomes.timeout, ''), Math.min(timeout * 1000, longestTimerMs));
      return job;
    };

    const handlers = { task: () => fork, nextJob };
    const thread = this.#supervisor.start(handlers, (cause) => lose(outcomes.crash, cause), this.#program);
  }
}

module.exports = { Jobs };

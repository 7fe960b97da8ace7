// Has quadshot turn each dump into a recording. That runs behind the browser, one dump after another.
'use strict';

const { spawn } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { exitCodes } = require('./failure.js');
const { report, write } = require('./terminal.js');

class Recorder {
  #command;
  #folder;
  #keepsDumps;
  #queue = Promise.resolve();
  /** @type {import('node:child_process').ChildProcess | undefined} */
  #child;
  #isStopped = false;
  /** This is the worst exit code so far. */
  exitCode = exitCodes.done;

  /**
   * @param {string[]} command It takes a dump's file as its last word.
   * @param {string} folder The dumps go there.
   * @param {boolean} keepsDumps
   */
  constructor(command, folder, keepsDumps) {
    this.#command = command;
    this.#folder = folder;
    this.#keepsDumps = keepsDumps;
  }

  /** @type {(name: string, capture: {dump: string, route?: import('./game.js').Route}) => void} */
  add(name, { dump, route }) {
    const file = path.join(this.#folder, `${name}.dump.json`);
    fs.mkdirSync(this.#folder, { recursive: true });
    fs.writeFileSync(file, JSON.stringify({ ...JSON.parse(dump), name, route }));
    this.#queue = this.#queue.then(async () => {
      if (!this.#isStopped) this.noteExitCode(await this.#convert(file));
      if (!this.#keepsDumps) fs.rmSync(file, { force: true });
    });
  }

  /** @param {number} code */
  noteExitCode(code) {
    this.exitCode = Math.max(this.exitCode, code);
  }

  /** @type {(file: string) => Promise<number>} */
  #convert(file) {
    const [program, ...words] = this.#command;
    const child = spawn(program, [...words, file], { stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true });
    this.#child = child;
    child.stdout.on('data', (bytes) => write(process.stdout, bytes));
    child.stderr.on('data', (bytes) => write(process.stderr, bytes));
    return new Promise((resolve) => {
      /** @param {string} cause */
      const fail = (cause) => {
        if (!this.#isStopped) report('error', `quadshot did not finish ${path.basename(file)}: ${cause}`);
        resolve(exitCodes.environmentFailed);
      };
      child.on('error', (error) => fail(error.message));
      child.on('close', (code, signal) => (code === null ? fail(String(signal)) : resolve(code)));
    });
  }

  finish() {
    return this.#queue;
  }

  /** quadshot writes each file aside and then renames it, so to end it leaves the older recording whole. */
  stop() {
    this.#isStopped = true;
    this.#child?.kill();
    return this.#queue;
  }
}

module.exports = { Recorder };

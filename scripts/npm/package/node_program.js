// This is the main thread's side of core/platform/node_program.h.
'use strict';

const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { codeOf } = require('./errors.js');
const { paths } = require('./paths.js');

/** @typedef {{files: Record<string, string>, main: string, words: string[]}} Description */

class NodeProgram {
  /** @type {import('node:child_process').ChildProcess | undefined} */
  #child;
  /** @type {Promise<{status: number} | {errorCode: string}>} */
  outcome;

  /** @param {Description} description */
  constructor(description) {
    this.outcome = this.#run(description).catch((error) => ({ errorCode: codeOf(error) ?? '' }));
  }

  /** @param {Description} description */
  async #run({ files, main, words }) {
    const folder = fs.mkdtempSync(path.resolve(os.tmpdir(), 'quadshot-'));
    try {
      for (const [name, text] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
        fs.writeFileSync(path.join(folder, name), text);
      }
      const quadshot = [process.execPath, path.join(__dirname, 'quadshot.js')];
      const command = [path.join(folder, main), ...words.map(paths.toOtherProgram), '--', ...quadshot];
      this.#child = spawn(process.execPath, command, { stdio: 'inherit' });
      const [code] = await once(this.#child, 'exit');
      return { status: code ?? -1 };
    } finally {
      // A process that has just been killed may still hold a file.
      await fs.promises.rm(folder, { recursive: true, force: true, maxRetries: 10 }).catch(() => {});
    }
  }

  /** Lets it clear up. On Windows a kill would give it no time, and the console has sent it Ctrl-C already. */
  async stop() {
    if (process.platform !== 'win32') this.#child?.kill();
    await this.outcome;
  }
}

module.exports = { NodeProgram };

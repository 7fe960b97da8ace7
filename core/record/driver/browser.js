// Starts a browser with an empty profile, and sees to it that none of its processes stays behind.
'use strict';

const { spawn, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { DevTools } = require('./devtools.js');
const { Failure } = require('./failure.js');
const { shortened } = require('./terminal.js');

const longestStartMs = 60_000;
const longestStopMs = 2_000;

const quietFlags = [
  '--no-first-run',
  '--no-default-browser-check',
  '--disable-background-networking',
  '--disable-breakpad',
  '--disable-component-update',
  '--disable-default-apps',
  '--disable-extensions',
  '--disable-search-engine-choice-screen',
  '--disable-sync',
  '--disable-features=Translate,MediaRouter,OptimizationHints,HttpsUpgrades,BackForwardCache,PaintHolding',
  '--password-store=basic',
  '--use-mock-keychain',
];

const gameFlags = [
  '--autoplay-policy=no-user-gesture-required',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
  '--disable-dev-shm-usage',
  '--disable-hang-monitor',
  '--disable-accelerated-2d-canvas',
  '--enable-unsafe-swiftshader',
  '--force-color-profile=srgb',
  '--hide-scrollbars',
];

/** The pixels of SwiftShader are the same on every machine. */
const headlessFlags = ['--headless', '--use-angle=swiftshader', '--mute-audio', '--no-startup-window'];

class Browser {
  #file;
  #process;
  #lastWords = '';
  /**
   * This says how it ended.
   * @type {Promise<string>}
   */
  #ended;
  /** Each of its processes holds its pipes until it ends, even one that has left the group. */
  #allEnded;

  /**
   * @param {string} file
   * @param {{folder: string, hasWindow: boolean, flags: string[]}} options All that it writes goes into `folder`.
   */
  constructor(file, { folder, hasWindow, flags }) {
    this.#file = file;
    const home = path.resolve(folder, 'browser');
    fs.mkdirSync(home);
    const words = [
      '--remote-debugging-pipe',
      `--user-data-dir=${path.join(home, 'profile')}`,
      ...quietFlags,
      ...gameFlags,
      ...(hasWindow ? ['--no-startup-window'] : headlessFlags),
      // Chromium refuses to start its sandbox as root.
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...flags,
    ];
    // The browser makes a socket in TMPDIR, and the path of a socket must be short.
    const env = { ...process.env, TMPDIR: '.', BREAKPAD_DUMP_LOCATION: home, CHROME_CONFIG_HOME: home };
    this.#process = spawn(path.resolve(file), words, {
      cwd: home,
      env,
      // In a group of its own, all its processes can be ended at once.
      detached: process.platform !== 'win32',
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    });
    this.#ended = new Promise((resolve) => {
      this.#process.on('error', (error) => resolve(error.message));
      this.#process.on('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
    });
    this.#allEnded = new Promise((resolve) => this.#process.on('close', resolve));
    const [, , errors, commands, answers] = /** @type {any[]} */ (this.#process.stdio);
    errors.on('data', (/** @type {Buffer} */ bytes) => (this.#lastWords = (this.#lastWords + bytes).slice(-4096)));
    this.devTools = new DevTools(commands, answers);
  }

  /** @returns {Promise<{product: string, userAgent: string}>} */
  async version() {
    const silence = sleep(longestStartMs, null, { ref: false });
    const answer = await Promise.race([this.devTools.send('Browser.getVersion').catch(() => null), silence]);
    if (answer) return answer;
    const ending = await Promise.race([this.#ended, sleep(longestStopMs, 'it does not answer')]);
    if (/Missing X server/.test(this.#lastWords)) {
      throw new Failure('there is no display for a window to play in; --explore N and --steps need none');
    }
    const lines = this.#lastWords.split('\n').filter((line) => line.trim());
    const telling = lines.find((line) => /FATAL|sandbox/i.test(line)) ?? lines.at(-1);
    const words = telling ? `: ${shortened(telling.replace(/^\[.*?\] */, ''))}` : '';
    throw new Failure(`${this.#file} did not start as Chrome, Edge or Chromium does (${ending})${words}`);
  }

  /** Its profile is thrown away, so there is nothing to close gently. */
  async stop() {
    const { pid } = this.#process;
    if (pid === undefined) return;
    if (process.platform === 'win32') {
      if (this.#process.exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    } else {
      try {
        process.kill(-pid, 'SIGKILL');
      } catch {
        // The whole group has ended already.
      }
    }
    await Promise.race([this.#allEnded, sleep(longestStopMs, null, { ref: false })]);
  }
}

module.exports = { Browser };

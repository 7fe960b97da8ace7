// Records the game in a page of Playwright or Puppeteer.
'use strict';

const { execFile } = require('node:child_process');
const fs = require('node:fs/promises');
const os = require('node:os');
const path = require('node:path');

/**
 * @typedef {object} Page
 * @property {(expression: string) => Promise<any>} evaluate
 * @property {(script: string) => Promise<unknown>} [addInitScript] Playwright has this.
 * @property {(script: string) => Promise<unknown>} [evaluateOnNewDocument] Puppeteer has this.
 */

/** This is the first line of core/record/page/save_dump.js, which follows the capture script. */
const startOfSaving = '// Saves the next frame as a dump';
const betweenWatchesMs = 50;
const longestCaptureMs = 60_000;

/**
 * @param {string[]} words
 * @param {Record<string, string | undefined>} flags
 * @returns {Promise<{matches: boolean, stdout: string, stderr: string}>}
 */
function record(words, flags) {
  const given = Object.entries(flags).flatMap(([name, value]) => (value === undefined ? [] : `--${name}=${value}`));
  const command = [path.join(__dirname, 'quadshot.js'), 'record', ...words, ...given];
  return new Promise((resolve, reject) => {
    execFile(process.execPath, command, { maxBuffer: Infinity, windowsHide: true }, (error, stdout, stderr) => {
      if (error && error.code !== 1) reject(new Error(stderr.trim() || error.message));
      else resolve({ matches: !error, stdout, stderr });
    });
  });
}

/** @param {string | undefined} project */
async function captureScript(project) {
  const { stdout } = await record(['--script'], { project });
  return stdout.slice(0, stdout.lastIndexOf(startOfSaving));
}

/**
 * Call it before the page loads the game. More nodes can then be traced to the files that they came from.
 * @param {Page} page
 * @param {{project?: string}} [options]
 */
async function prepare(page, { project } = {}) {
  const script = `${await captureScript(project)}\nsetInterval(() => __quadshot.watch(), ${betweenWatchesMs});`;
  const add = page.addInitScript ?? page.evaluateOnNewDocument;
  if (!add) throw new TypeError('prepare() takes a page of Playwright or Puppeteer');
  await add.call(page, script);
}

/**
 * Writes the next frame that the game draws as a recording.
 * @param {Page} page
 * @param {{name?: string, project?: string, out?: string}} [options]
 * @returns {Promise<{matches: boolean, output: string}>}
 *   The result tells whether quadshot draws it as the engine did, and what it said.
 */
async function capture(page, { name, project, out } = {}) {
  if (!(await page.evaluate('"__quadshot" in globalThis'))) await page.evaluate(await captureScript(project));
  /** @type {NodeJS.Timeout | undefined} */
  let timer;
  const silence = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error('quadshot: the game has stopped drawing')), longestCaptureMs);
  });
  const captured = page.evaluate('__quadshot.capture().then((dump) => JSON.stringify(dump))');
  const dump = await Promise.race([captured, silence]).finally(() => clearTimeout(timer));

  const folder = await fs.mkdtemp(path.join(os.tmpdir(), 'quadshot-'));
  try {
    const from = path.join(folder, 'screen.dump.json');
    await fs.writeFile(from, JSON.stringify({ ...JSON.parse(dump), name }));
    const { matches, stdout, stderr } = await record([], { from, project, out });
    return { matches, output: stdout + stderr };
  } finally {
    await fs.rm(folder, { recursive: true, force: true });
  }
}

module.exports = { capture, prepare };

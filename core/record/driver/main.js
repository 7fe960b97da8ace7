// This is the driver of `quadshot record`. core/record/driver_launch.cpp writes it to a folder of its own, beside
// job.json, and runs it with the paths that it needs. After "--" comes the command that runs quadshot again.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');
const { Browser } = require('./browser.js');
const { findBrowser, isProgram } = require('./browser_finder.js');
const { Explorer } = require('./explorer.js');
const { exitCodes, Failure, GameFailure, OutOfTime } = require('./failure.js');
const { Game } = require('./game.js');
const { GameServer } = require('./game_server.js');
const { Mishaps } = require('./mishaps.js');
const { watchPlaying } = require('./play.js');
const { Recorder } = require('./recorder.js');
const { recordMoments, updateRecordings } = require('./replay.js');
const { clearProgress, report, say } = require('./terminal.js');

/**
 * @typedef {object} Job
 * @property {'doctor' | 'explore' | 'steps' | 'update' | 'play'} task
 * @property {string} [address]
 * @property {import('./tab.js').Size} size
 * @property {number} seed
 * @property {boolean} hasNetwork
 * @property {number} [timeout] It is in seconds.
 * @property {number} [maxScreens] Without it, nothing is pressed.
 * @property {import('./replay.js').Moment[]} moments
 * @property {import('./replay.js').Recording[]} recordings
 * @property {string} captureScript
 */

const folder = path.dirname(__dirname);
/** @type {Job} */
const job = JSON.parse(fs.readFileSync(path.join(folder, 'job.json'), 'utf8'));
const text = /** @type {const} */ ({ type: 'string' });
const { values: paths, positionals: quadshot } = parseArgs({
  options: { game: text, project: text, out: text, browser: text, dumps: text },
  allowPositionals: true,
});

const recorder = new Recorder(
  [...quadshot, 'record', `--project=${paths.project}`, `--out=${paths.out}`, '--from'],
  paths.dumps ?? path.join(folder, 'dumps'),
  paths.dumps !== undefined,
);
const server = paths.game === undefined ? undefined : new GameServer(paths.game);
const mishaps = new Mishaps(server, job.hasNetwork);
/** @type {Browser | undefined} */
let browser;
let isInterrupted = false;

function browserFile() {
  const file = paths.browser ?? findBrowser();
  if (!file) throw new Failure('no Chrome, Edge or Chromium was found; install one, or name it with --browser');
  if (!isProgram(file)) throw new GameFailure(`--browser: ${JSON.stringify(file)} is not a program`);
  return file;
}

async function record() {
  const deadline = Date.now() + (job.timeout ?? Infinity) * 1000;
  const file = browserFile();
  const flags = (await server?.start(job.hasNetwork)) ?? [];
  browser = new Browser(file, { folder, hasWindow: job.task === 'play', flags });
  const { userAgent } = await browser.version();
  const { captureScript, hasNetwork } = job;
  const address = server?.address ?? String(job.address);
  const site = { devTools: browser.devTools, userAgent, address, captureScript, hasNetwork, deadline, mishaps };
  if (job.task === 'explore') await new Explorer(new Game(site), recorder, job).run(job.maxScreens);
  if (job.task === 'play') await watchPlaying(site, recorder, { size: job.size, out: String(paths.out) });
  if (job.task === 'steps') await recordMoments(new Game(site), recorder, job, job.moments);
  if (job.task === 'update') await updateRecordings(new Game(site), recorder, job.recordings, hasNetwork);
}

function doctor() {
  const file = findBrowser();
  say(file ? `record uses ${file}` : 'record needs Chrome, Edge or Chromium, and none was found');
}

/** @param {unknown} error */
function describe(error) {
  if (error instanceof OutOfTime) return `${error.message}: the game hangs, is still loading, or needs more time`;
  return error instanceof Error ? error.message : String(error);
}

/** @param {number} code */
async function exit(code) {
  clearProgress();
  await Promise.all([browser?.stop(), recorder.stop()]);
  // A pipe may still hold what was written to it.
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
  process.exit(code);
}

/** @param {unknown} [error] */
async function finish(error) {
  await browser?.stop();
  await recorder.finish();
  if (isInterrupted) return;
  mishaps.print(error !== undefined);
  if (error !== undefined) {
    report('error', describe(error));
    recorder.noteExitCode(error instanceof Failure ? error.exitCode : exitCodes.environmentFailed);
  }
  await exit(recorder.exitCode);
}

function interrupt() {
  if (isInterrupted) return;
  isInterrupted = true;
  report('note', 'interrupted; the recordings that were written are whole');
  void exit(exitCodes.environmentFailed);
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, interrupt);
// Nobody may be reading any more, as with `| head`, but the recordings are still wanted.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
process.on('uncaughtException', finish);
// quadshot cannot pass on a SIGKILL, and then nobody else would clear up.
const parent = process.ppid;
setInterval(() => {
  if (process.ppid === parent) return;
  process.once('exit', () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  interrupt();
}, 500).unref();

if (job.task === 'doctor') doctor();
else record().then(() => finish(), finish);

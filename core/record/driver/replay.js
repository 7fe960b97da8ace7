// Plays steps that are known: those of a steps file, or those that recordings have kept.
'use strict';

const { exitCodes, Failure, GameFailure } = require('./failure.js');
const { append, MissingNode } = require('./game.js');
const { counted, report, say, showProgress } = require('./terminal.js');

/**
 * @typedef {import('./game.js').Game} Game
 * @typedef {import('./game.js').Route} Route
 * @typedef {import('./game.js').Step} Step
 * @typedef {import('./recorder.js').Recorder} Recorder
 * @typedef {{name: string, steps: Step[]}} Moment
 * @typedef {{name: string, route: Route}} Recording
 */

/** @type {(game: Game, recorder: Recorder, start: Pick<Route, 'seed' | 'size'>, moments: Moment[]) => Promise<void>} */
async function recordMoments(game, recorder, start, moments) {
  await game.start(start);
  for (const [index, { name, steps }] of moments.entries()) {
    showProgress(`playing to ${name}, moment ${index + 1} of ${moments.length}`);
    try {
      for (const step of steps) await game.perform(step);
      recorder.add(name, await game.capture());
    } catch (error) {
      if (error instanceof Failure) error.message = `${name}: ${error.message}`;
      throw error;
    }
  }
}

/**
 * Gives nothing if `wanted` does not begin with `done`.
 * @type {(done: Step[], wanted: Step[]) => Step[] | undefined}
 */
function stepsLeft(done, wanted) {
  const left = wanted.slice(done.length);
  for (const [index, step] of done.entries()) {
    const moreFrames = (wanted[index]?.wait ?? -1) - (step.wait ?? Infinity);
    if (index === done.length - 1 && moreFrames >= 0) return [{ wait: moreFrames }, ...left];
    if (JSON.stringify(step) !== JSON.stringify(wanted[index])) return undefined;
  }
  return left;
}

/** @param {Route} route Routes that go on from one another come out next to each other, the shorter first. */
function sortKey({ seed, size, steps }) {
  const words = steps.map((step) => (step.wait ? String(step.wait).padStart(10, '0') : JSON.stringify(step)));
  return [seed, size, ...words].join('\n');
}

/** @type {(game: Game, recorder: Recorder, recordings: Recording[], hasNetwork: boolean) => Promise<void>} */
async function updateRecordings(game, recorder, recordings, hasNetwork) {
  const sorted = recordings.map(({ name, route }) => {
    /** @type {Step[]} */
    const steps = [];
    for (const step of route.steps) append(steps, step);
    return { name, route: { ...route, steps } };
  });
  sorted.sort((first, second) => (sortKey(first.route) < sortKey(second.route) ? -1 : 1));

  let running = '';
  let lost = 0;
  for (const [index, { name, route }] of sorted.entries()) {
    if (hasNetwork && !route.network && route.steps.some((step) => !step.wait)) {
      report('warning', `${name}: left as it is: its steps were made without the network, and are not pressed with it`);
      continue;
    }
    showProgress(`playing to ${name}, recording ${index + 1} of ${sorted.length}`);
    const wanted = [route.seed, route.size].join();
    const left = running === wanted ? stepsLeft(game.steps, route.steps) : undefined;
    if (!left) await game.start(route);
    running = wanted;
    try {
      for (const step of left ?? route.steps) await game.perform(step);
      const capture = await game.capture();
      const { scene } = capture.route;
      if (route.scene !== undefined && scene !== route.scene) {
        throw new MissingNode(`they end in the scene ${scene}, not in ${route.scene}`);
      }
      recorder.add(name, capture);
    } catch (error) {
      if (!(error instanceof GameFailure)) throw error;
      running = '';
      lost++;
      await recorder.finish();
      say(`${name}: its steps no longer lead there: ${error.message}`);
      recorder.noteExitCode(exitCodes.checkFailed);
    }
  }
  await recorder.finish();
  if (lost > 0) say(`${counted(lost, 'recording')} of ${sorted.length} could not be reached, and stayed unchanged`);
}

module.exports = { recordMoments, updateRecordings };

// Waits until a screen has come to rest.
'use strict';

const { Kind, largeShare, looksLikeLoading } = require('./screens.js');

/** @typedef {import('./screens.js').View} View */

// All of these count frames.
const betweenLooks = 15;
/** A button may play an effect before it opens anything. */
const waitForChange = 90;
const waitAfterChange = 60;
/** Some things never stop moving. */
const waitForRest = 150;
const longestWait = 900;
const longestLoading = 1800;

/** @param {View} view Where its controls and its panels are. */
function poseOf({ controls, shown }) {
  const panels = shown.filter(({ share }) => share >= largeShare);
  return JSON.stringify([controls.map(({ point }) => point), panels.map(({ share, opacity }) => [share, opacity])]);
}

/** @type {(game: import('./game.js').Game, before: View, leastFrames?: number) => Promise<View>} */
async function settle(game, before, leastFrames = waitForChange) {
  let kind = new Kind(before);
  let pose = '';
  let changedAt = 0;
  let isLoadingTooLong = looksLikeLoading(before) && leastFrames === waitForChange;
  for (let frames = betweenLooks; ; frames += betweenLooks) {
    await game.perform({ wait: betweenLooks });
    const view = await game.look();
    if (new Kind(view).distanceTo(kind) === Infinity) {
      [kind, changedAt, isLoadingTooLong] = [new Kind(view), frames, false];
      leastFrames = Math.max(leastFrames === waitForChange ? 0 : leastFrames, frames + waitAfterChange);
    }
    const isAtRest = pose === poseOf(view) || frames - changedAt >= waitForRest;
    pose = poseOf(view);
    const isLoading = looksLikeLoading(view) && !isLoadingTooLong;
    if (isLoading ? frames >= longestLoading : (isAtRest && frames >= leastFrames) || frames >= longestWait)
      return view;
  }
}

module.exports = { settle };

// Waits until a screen has come to rest.
'use strict';

const { Kind, largeShare, looksLikeLoading } = require('./screens.js');

/** @typedef {import('./screens.js').View} View */

// All of these count frames.
const betweenLooks = 15;
const waitAtStart = 180;
/** A button may play an effect before it opens anything. */
const waitForChange = 90;
/** This is short, as a hero whom nobody steers does not live long. */
const waitAfterChange = 30;
/** Some things never stop moving. */
const waitForRest = 120;
const longestWait = 900;
const longestLoading = 1800;

/**
 * Gives what changes while a screen slides, fades or fills.
 * @type {(view: View, kind: Kind) => string}
 */
function poseOf({ controls, shown }, kind) {
  const opacities = new Set(shown.filter(({ share }) => share >= largeShare).map(({ opacity }) => opacity));
  const buttons = controls.filter(({ role }) => role === 'button');
  // Without a button, this may well be play itself, in which the whole screen scrolls.
  const covered = buttons.length > 0 ? shown.reduce((sum, { share }) => sum + share, 0).toFixed(2) : '';
  return JSON.stringify([buttons.map(({ point }) => point), [...opacities], covered, kind.parts.size]);
}

/**
 * @param {import('./game.js').Game} game
 * @param {View} [before] Without one, the game has just begun.
 */
async function settle(game, before) {
  let kind = new Kind(before ?? (await game.look()));
  let pose = '';
  let changedAt = 0;
  // A screen that was kept though it looks like loading has been waited for already.
  const mayBeLoading = () => !before || changedAt > 0;
  for (let frames = betweenLooks; ; frames += betweenLooks) {
    await game.perform({ wait: betweenLooks });
    const view = await game.look();
    const now = new Kind(view);
    if (now.distanceTo(kind) === Infinity) [kind, changedAt] = [now, frames];
    const isAtRest = pose === poseOf(view, now) || frames - changedAt >= waitForRest;
    pose = poseOf(view, now);
    const least = Math.max(before ? 0 : waitAtStart, changedAt > 0 ? changedAt + waitAfterChange : waitForChange);
    const isLoading = mayBeLoading() && looksLikeLoading(view);
    if (isLoading ? frames >= longestLoading : (isAtRest && frames >= least) || frames >= longestWait) return view;
  }
}

module.exports = { settle };

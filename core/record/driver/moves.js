// This module lists what a player could do on a screen, with the most promising first.
'use strict';

const { familyOf, patternOf } = require('./screens.js');

/**
 * @typedef {import('./screens.js').Control} Control
 *
 * @typedef {object} Move
 * @property {string} id It stays the same from one look to the next.
 * @property {import('./game.js').Step} step
 * @property {'anywhere' | 'onward' | 'other' | 'back' | 'guess' | 'last resort'} promise
 * @property {string} [path] It is that of its control.
 * @property {boolean} [isRepeat] It has been made once, and is to be made again.
 * @property {{name: string, mostMisses: number}[]} groups Once that many of a group in a row have shown nothing new,
 *   the rest are taken to do the same.
 */

const onwardWords =
  /start|(?<!dis|re)play(?!er)|begin|enter|continue|next|confirm|\bok\b|\bgo\b|开始|開始|进入|继续|确定|下一/;
const backWords = /\bback\b|close|cancel|return|exit|quit|home|返回|关闭|關閉|取消|退出/;
// A tap on nothing usually does nothing. So it comes first, while the game is on this screen anyway.
const ranks = ['anywhere', 'onward', 'other', 'back', 'guess', 'last resort'];

/** @type {(control: Control) => Move['promise']} */
function promiseOf({ path, handler, image, caption, role }) {
  if (role === 'picture') return 'guess';
  const words = [path.replace(/.*\//, ''), handler, image, caption].join(' ');
  const plain = words.replace(/([a-z])([A-Z])|_/g, '$1 $2').toLowerCase();
  if (backWords.test(plain)) return 'back';
  return onwardWords.test(plain) ? 'onward' : 'other';
}

/** @type {(control: Control) => Move} */
function moveOn(control) {
  const { role, path, handler, point, bounds, isSideways } = control;
  const [x, y] = point;
  const drag = isSideways ? [x, y, Math.ceil(bounds.left), y] : [x, y, x, Math.ceil(bounds.top)];
  const groups = [{ name: familyOf(control), mostMisses: 3 }];
  // The cards of a deck each have a name of their own.
  const siblings = `${patternOf(path.replace(/[^/]*$/, '*'))} ${handler} ${Math.round(bounds.width)}`;
  if (role !== 'button' || handler) groups.push({ name: siblings, mostMisses: 6 });
  return { id: path, path, groups, step: role === 'list' ? { drag } : { tap: path }, promise: promiseOf(control) };
}

/** @type {(view: import('./screens.js').View) => Move[]} */
function movesOn({ controls, freePoint }) {
  const moves = controls.map(moveOn);
  // What listens to all input, as "tap anywhere" does, has no node to show for it.
  if (freePoint) moves.push({ id: 'anywhere', groups: [], step: { tap: freePoint }, promise: 'anywhere' });
  if (!controls.some(({ role }) => role === 'button')) {
    for (const step of [{ key: 'Space' }, { key: 'Enter' }, { wait: 300 }]) {
      moves.push({ id: step.key ?? 'waiting', groups: [], step, promise: 'last resort' });
    }
  }
  return moves.sort((first, second) => ranks.indexOf(first.promise) - ranks.indexOf(second.promise));
}

module.exports = { movesOn };

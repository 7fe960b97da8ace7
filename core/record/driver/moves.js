// What a player could do on a screen, with the most promising first.
'use strict';

const { familyOf } = require('./screens.js');

/**
 * @typedef {object} Move
 * @property {string} id It stays the same from one look to the next.
 * @property {string} family
 * @property {import('./game.js').Step} step
 * @property {'onward' | 'other' | 'back' | 'guess'} promise
 * @property {string} [path] That of its control.
 */

const onwardWords =
  /start|(?<!dis|re)play(?!er)|begin|enter|continue|next|confirm|\bok\b|\bgo\b|开始|開始|进入|继续|确定|下一/;
const backWords = /\bback\b|close|cancel|return|exit|quit|home|返回|关闭|關閉|取消|退出/;
const ranks = ['onward', 'other', 'back', 'guess'];

/** @type {(control: import('./screens.js').Control) => Move['promise']} */
function promiseOf({ path, handler, image, caption, role }) {
  if (role === 'picture') return 'guess';
  const words = [path.replace(/.*\//, ''), handler, image, caption].join(' ');
  const plain = words.replace(/([a-z])([A-Z])|_/g, '$1 $2').toLowerCase();
  if (backWords.test(plain)) return 'back';
  return onwardWords.test(plain) ? 'onward' : 'other';
}

/** @type {(control: import('./screens.js').Control) => import('./game.js').Step} */
function stepFor({ role, path, point: [x, y], bounds, isSideways }) {
  if (role !== 'list') return { tap: path };
  return { drag: isSideways ? [x, y, Math.ceil(bounds.left), y] : [x, y, x, Math.ceil(bounds.top)] };
}

/** @type {(view: import('./screens.js').View) => Move[]} */
function movesOn({ controls, freePoint }) {
  /** @type {Move[]} */
  const moves = controls.map((control) => {
    const { path } = control;
    return { id: path, path, family: familyOf(control), step: stepFor(control), promise: promiseOf(control) };
  });
  /** @type {(id: string, step: Move['step']) => void} */
  const guess = (id, step) => void moves.push({ id, family: id, step, promise: 'guess' });
  // What listens to all input, as "tap anywhere" does, has no node to show for it.
  if (freePoint) guess('anywhere', { tap: freePoint });
  if (!controls.some(({ role }) => role === 'button')) {
    for (const key of ['Space', 'Enter']) guess(key, { key });
    guess('patience', { wait: 300 });
  }
  return moves.sort((first, second) => ranks.indexOf(first.promise) - ranks.indexOf(second.promise));
}

module.exports = { movesOn };

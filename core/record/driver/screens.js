// This module decides when two looks at a game show the same kind of screen, and what to call one.
'use strict';

/**
 * @typedef {object} View This is what page/survey.js sees.
 * @property {string} scene
 * @property {{path: string, share: number, opacity: number, text: string}[]} shown Each has its share of the window.
 * @property {Control[]} controls A player can reach these.
 * @property {number[]} [freePoint] No node takes a touch there.
 *
 * @typedef {object} Control
 * @property {string} path
 * @property {'button' | 'list' | 'listener' | 'picture'} role
 * @property {number[]} point
 * @property {{left: number, top: number, width: number, height: number}} bounds
 * @property {string} handler
 * @property {string} image
 * @property {string} caption
 * @property {boolean} isSideways
 */

/** A node that covers this share of the window is a panel or a backdrop, and not a detail. */
const largeShare = 0.15;

/**
 * The result is the same for the rows of a list, and for the pieces on a board.
 * @param {string} path
 */
const patternOf = (path) => path.replace(/\[\d+\]|[-_ ]*\d+/g, '');

/**
 * The result is the same for controls that are likely to do the same.
 * @param {Control} control
 */
const familyOf = ({ path, handler }) => `${patternOf(path)} ${patternOf(handler)}`;

/** A kind is what is left of a view without its numbers, texts and positions. */
class Kind {
  /**
   * This holds the largest share of the window that each pattern has.
   * @type {Map<string, number>}
   */
  parts = new Map();

  /** @param {View} view */
  constructor({ scene, shown, controls }) {
    this.scene = scene;
    for (const { path, share } of shown) {
      const pattern = patternOf(path);
      this.parts.set(pattern, Math.max(share, this.parts.get(pattern) ?? 0));
    }
    this.buttons = new Set(controls.filter(({ role }) => role === 'button').map(familyOf));
  }

  /**
   * Gives the parts that `other` lacks.
   * @param {Kind} other
   */
  partsBeyond(other) {
    return [...this.parts].filter(([pattern]) => !other.parts.has(pattern));
  }

  /**
   * Counts the parts that only one of them has. It gives Infinity if they differ in kind.
   * @param {Kind} other
   */
  distanceTo(other) {
    // A small game's menu may be no more than a button, which goes when play starts.
    if (this.scene !== other.scene || (this.buttons.size === 0) !== (other.buttons.size === 0)) return Infinity;
    const different = [...this.partsBeyond(other), ...other.partsBeyond(this)];
    const allowed = Math.max(2, 0.2 * Math.max(this.parts.size, other.parts.size));
    const isSame = different.length <= allowed && different.every(([, share]) => share < largeShare);
    return isSame ? different.length : Infinity;
  }
}

/** @param {View} view */
function looksLikeLoading({ scene, shown, controls }) {
  if (controls.some(({ role }) => role === 'button')) return false;
  if (shown.length === 0 || /load|splash|launch|boot/i.test(scene)) return true;
  // "SpriteSplash" is the editor's name for a plain sprite.
  const words = /(?<!down|up|re)loading|(?<!sprite ?\(?)splash|加载|载入|載入/i;
  return shown.some(({ path, text }) => words.test(`${path} ${text}`));
}

/**
 * Turns the text into a part of a file's name: "ShopPanel(Clone)" gives "shop-panel".
 * @param {string} text
 */
function slugOf(text) {
  const words = text
    .normalize('NFC')
    .replace(/\(clone\)|\[\d+\]/gi, ' ')
    .replace(/(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}{2})/gu, '$1$3 $2$4')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return [...(words ?? []).join('-')].slice(0, 26).join('').replace(/-$/, '');
}

const emptyNames = /^(new-)?(canvas|node|root|ui|layer|bg|background|mask|label|sprite|view|content|item|button|btn)?$/;

/**
 * Gives the last name in the path that says something.
 * @param {string} path
 */
function tellingName(path) {
  const names = patternOf(path).split('/').map(slugOf);
  return names.reverse().find((name) => !emptyNames.test(name)) ?? '';
}

/**
 * Gives the name of the largest branch that has appeared.
 * @type {(kind: Kind, before: Kind) => string}
 */
function dialogName(kind, before) {
  const old = [...before.parts.keys()].map((pattern) => `${pattern}/`);
  /** @type {Map<string, number>} */
  const weights = new Map();
  for (const [pattern, share] of kind.partsBeyond(before)) {
    const names = pattern.split('/');
    const ancestors = names.map((_, index) => names.slice(0, index + 1).join('/'));
    const fresh = ancestors.filter((path) => !old.some((other) => other.startsWith(`${path}/`)));
    // Dialogs are often kept under a node such as "PopupLayer", which says nothing of the one that is open.
    const isHolder = (/** @type {string} */ path) =>
      /^(pop-?ups?|dialogs?|ui)?-?(layer|root|manager|s)?$/.test(slugOf(path.replace(/.*\//, '')));
    const telling = fresh.filter((path) => !emptyNames.test(slugOf(path.replace(/.*\//, ''))));
    const branch = telling.find((path) => !isHolder(path)) ?? telling[0];
    if (branch) weights.set(branch, (weights.get(branch) ?? 0) + 0.05 + share);
  }
  const [largest] = [...weights].sort(([, first], [, second]) => second - first);
  return largest ? tellingName(largest[0]) : '';
}

/** Gives each screen a name of its own, from its scene and its dialog. */
class Namer {
  /** @type {Set<string>} */
  #taken = new Set();
  /** @type {Map<string, Kind>} */
  #firstOfScene = new Map();

  /** @type {(kind: Kind, before?: Kind, cause?: string) => string} `cause` is the path of what was pressed. */
  name(kind, before, cause = '') {
    // Windows keeps these names for devices.
    const scene =
      slugOf(kind.scene)
        .replace(/-scene$/, '')
        .replace(/^(con|prn|aux|nul|com\d|lpt\d)$/, '$1-scene') || 'scene';
    const first = this.#firstOfScene.get(kind.scene);
    if (!first) this.#firstOfScene.set(kind.scene, kind);
    const details = first ? [dialogName(kind, before?.scene === kind.scene ? before : first), tellingName(cause)] : [];
    const wanted = details.filter((detail) => detail && detail !== scene).map((detail) => `${scene}-${detail}`);
    let name = wanted.find((each) => !this.#taken.has(each)) ?? wanted[0] ?? scene;
    for (let number = 2; this.#taken.has(name); number++) name = `${wanted[0] ?? scene}-${number}`;
    this.#taken.add(name);
    return name;
  }
}

module.exports = { familyOf, Kind, largeShare, looksLikeLoading, Namer, patternOf };

// Notes the labels whose text, and the nodes whose order of children, changes while the game runs.
import { engine, walkTree } from './capture_engine.js';

/** @typedef {import('./capture_engine.js').Live} Live */
/** @typedef {{textChanges?: boolean, textNeverRests?: boolean, orderChanges?: boolean}} Changes */
/** @typedef {{text?: string, parsed?: unknown, repaintsInARow: number, children: Live[]} & Changes} Watched */

/** A text that is painted anew this many times in a row would soon fill a page of the dynamic atlas. */
const repaintsOfRestlessText = 60;

/** @type {WeakMap<Live, Watched>} */
const watchedNodes = new WeakMap();

/** @param {Live} node */
export const changesOf = (node) => watchedNodes.get(node);

/**
 * Children that come and go leave the order of the others as it is.
 * @param {Live[]} before
 * @param {Live[]} now
 */
function isReordered(before, now) {
  const places = new Map(before.map((child, place) => [child, place]));
  const kept = now.flatMap((child) => places.get(child) ?? []);
  return kept.some((place, i) => place < kept[i - 1]);
}

export function watchChanges() {
  const scene = engine()?.director?.getScene?.();
  if (!scene) return;
  walkTree(scene, (node) => {
    if (!node._active && node !== scene) return false;
    const children = node._children ?? [];
    // A RichText parses its text again whenever it repaints, even if the text ends the frame as it began.
    const label = node._components?.find((/** @type {Live} */ each) => 'lineHeight' in each);
    const [text, parsed] = [label?.string, label?._textArray];
    const seen = watchedNodes.get(node);
    if (!seen) return void watchedNodes.set(node, { text, parsed, repaintsInARow: 0, children: [...children] });
    seen.textChanges ||= seen.text !== text;
    seen.repaintsInARow = seen.text !== text || seen.parsed !== parsed ? seen.repaintsInARow + 1 : 0;
    seen.textNeverRests ||= seen.repaintsInARow >= repaintsOfRestlessText;
    Object.assign(seen, { text, parsed });
    if (children.length === seen.children.length && seen.children.every((child, i) => child === children[i])) return;
    seen.orderChanges ||= isReordered(seen.children, children);
    seen.children = [...children];
  });
}

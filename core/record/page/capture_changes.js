// Notes the labels whose text, and the nodes whose order of children, changes while the game runs.
import { engine, walkTree } from './capture_engine.js';

/** @typedef {import('./capture_engine.js').Live} Live */
/** @typedef {{text?: string, children: Live[], textChanges?: boolean, orderChanges?: boolean}} Watched */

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
    const text = node._components?.find((/** @type {Live} */ each) => 'lineHeight' in each)?.string;
    const seen = watchedNodes.get(node);
    if (!seen) return void watchedNodes.set(node, { text, children: [...children] });
    seen.textChanges ||= seen.text !== text;
    seen.text = text;
    if (children.length === seen.children.length && seen.children.every((child, i) => child === children[i])) return;
    seen.orderChanges ||= isReordered(seen.children, children);
    seen.children = [...children];
  });
}

// What a component has at run time and no file saves, by the names that states give to it.
import { isCreator3 } from './capture_engine.js';

/** @typedef {import('./capture_engine.js').Live} Live */

/**
 * Creator 3's clips are not played here, so what they did is recorded as the values of their nodes.
 * @param {Live} animation
 */
function clipValuesOf(animation) {
  if (isCreator3()) return {};
  const states = /** @type {Live[]} */ (Object.values(animation._nameToState ?? {}));
  const state = states.find((each) => each.isPlaying && !each.isPaused);
  return { 'Animation.clip': state?.clip.name ?? '', 'Animation.time': state?.time ?? 0 };
}

/**
 * @param {string} name The component's class.
 * @param {Live} component
 * @param {import('./capture_assets.js').LiveAssets} assets
 * @returns {Record<string, unknown>}
 */
export function liveValuesOf(name, component, assets) {
  switch (name) {
    case 'cc.Animation':
      return clipValuesOf(component);
    case 'cc.PageView':
      return { 'PageView.page': component._curPageIdx };
    case 'cc.Label':
      return { 'Label.atlasPage': assets.atlasPageOf(component._ttfSpriteFrame ?? component._frame) };
    default:
      return {};
  }
}

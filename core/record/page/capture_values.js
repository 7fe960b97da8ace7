// This module reads what a component has at run time and no file saves, by the names that states give to it.
import { blendOf } from './capture_assets.js';
import { componentOf, isCreator3 } from './capture_engine.js';
import { armatureMomentOf, graphicsMeshOf, particleMomentOf, streakMomentOf } from './drawn.js';
import { skeletonMomentOf, vertexBufferOf } from './drawn.js';

/** @typedef {import('./capture_engine.js').Live} Live */

/**
 * Creator 3 mixes and pauses clips freely, so what they did is recorded as the values of their nodes.
 * @param {Live} animation
 */
function clipValuesOf(animation) {
  if (isCreator3()) return {};
  const states = /** @type {Live[]} */ (Object.values(animation._nameToState ?? {}));
  const state = states.find((each) => each.isPlaying && !each.isPaused);
  return { 'Animation.clip': state?.clip.name ?? '', 'Animation.time': state?.time ?? 0 };
}

/**
 * Gives what a script has drawn as the shape of a Mask, or null if it has the shape of its type.
 * @param {Live} mask
 */
export function stencilMeshOf(mask) {
  const graphics = mask._graphics ?? componentOf(mask.node, 'cc.Graphics');
  /** @type {Live} */
  const mesh = graphics && graphicsMeshOf(graphics);
  const [rectangle, ellipse, drawn] = [0, 1, isCreator3() ? 2 : -1];
  if (!mesh || mask._type === drawn) return mesh ?? null;
  const corners = mesh.shapes?.length === 1 ? (mesh.shapes[0].fill?.length ?? 0) / 2 : 0;
  const isAsItsType =
    mask._type === rectangle ? corners === 4 || !mesh.shapes?.length : mask._type !== ellipse || corners > 0;
  return isAsItsType ? null : mesh;
}

/**
 * Creator 3 fades a node by more than its UIOpacity where a script or an older engine says so.
 * @param {Live} node
 * @returns {number | undefined} This is the opacity that the engine used for it, if that is another one.
 */
export function usedOpacityOf(node) {
  /** @type {(each: Live) => boolean} */
  const isDrawn = (each) => !!each && (!!componentOf(each, 'cc.RenderRoot2D') || isDrawn(each._parent));
  const parent = node._parent?._uiProps?.opacity;
  const alpha = node._uiProps?.uiComp?.color?.a ?? 255;
  if (!(parent > 0.05 && alpha > 12 && node._uiProps.opacity >= 0) || !isDrawn(node._parent)) return undefined;
  const used = Math.min(Math.round((255 * 255 * node._uiProps.opacity) / parent / alpha), 255);
  const own = componentOf(node, 'cc.UIOpacity');
  return Math.abs(used - (own?._enabled ? own._opacity : 255)) > 1 ? used : undefined;
}

/**
 * Gives the families that this browser lacks, each with the one that it draws in their place.
 * @param {Iterable<string>} families
 */
export function fontStandInsFor(families) {
  const context = /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));
  const widthIn = (/** @type {string} */ family) =>
    Object.assign(context, { font: `40px ${family}` }).measureText('Il1 mW').width;
  const generics = ['serif', 'sans-serif', 'monospace'];
  const missing = [...families].filter((family) => widthIn(`${family}, serif`) !== widthIn(`${family}, monospace`));
  return Object.fromEntries(
    missing.map((family) => [family, generics.find((each) => widthIn(each) === widthIn(family))]),
  );
}

/**
 * Gives the sprite frames that the component draws from now.
 * @param {string} name It names the component's class.
 * @param {Live} component
 * @returns {Live[]}
 */
export function framesDrawnBy(name, component) {
  if (!component._enabled) return [];
  if (name === 'cc.Label') return component.string ? [component.font?.spriteFrame] : [];
  if (name === 'cc.RichText')
    return component.node._children.map((/** @type {Live} */ piece) => componentOf(piece, 'cc.Sprite')?._spriteFrame);
  return name === 'cc.Sprite' ? [component._spriteFrame] : [];
}

/**
 * @param {string} name It names the component's class.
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
    case 'cc.Sprite':
      return { vertexBuffer: vertexBufferOf(component) };
    case 'cc.Label':
      return {
        'Label.atlasPage': assets.atlasPageOf(component._ttfSpriteFrame ?? component._frame),
        vertexBuffer: vertexBufferOf(component),
      };
    case 'cc.RichText': {
      const pieces = component.node._children.filter((/** @type {Live} */ child) => child._name === 'RICHTEXT_CHILD');
      const label = pieces.map((/** @type {Live} */ piece) => componentOf(piece, 'cc.Label')).find(Boolean);
      return {
        'RichText.atlasPage': label && assets.atlasPageOf(label._ttfSpriteFrame ?? label._frame),
        vertexBuffer: component._segments?.[0] && vertexBufferOf(component._segments[0].comp),
      };
    }
    case 'cc.Graphics': {
      // Its colours are premultiplied here, as the source factor of any other material would have them.
      const blend = component._customMaterial
        ? blendOf(component.getRenderMaterial(0)).replace(/^SRC_ALPHA,/, 'ONE,')
        : null;
      return componentOf(component.node, 'cc.Mask')
        ? {}
        : { 'Graphics.mesh': graphicsMeshOf(component), 'Graphics.blend': blend };
    }
    case 'cc.Mask':
      return { 'Mask.mesh': stencilMeshOf(component) };
    case 'sp.Skeleton':
      return { 'Skeleton.moment': skeletonMomentOf(component) };
    case 'dragonBones.ArmatureDisplay': {
      const { animation, time, playTimes } = armatureMomentOf(component) ?? {};
      return {
        'ArmatureDisplay.animation': animation,
        'ArmatureDisplay.time': time,
        'ArmatureDisplay.playTimes': playTimes,
        'ArmatureDisplay.cached': component.isAnimationCached(),
      };
    }
    case isCreator3() ? 'cc.ParticleSystem2D' : 'cc.ParticleSystem':
      return { 'ParticleSystem.moment': particleMomentOf(component) };
    case 'cc.MotionStreak':
      return {
        'MotionStreak.moment': streakMomentOf(component),
        'MotionStreak.texture': assets.wholeFrame(component._texture),
      };
    default:
      return {};
  }
}

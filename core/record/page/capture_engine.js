// This module hides what differs between Creator 2.4 and 3.x in reaching the running engine.

/** @typedef {any} Live This is an object of the engine, whose fields depend on its version. */

/** @returns {Live} */
export const engine = () => /** @type {Live} */ (globalThis).cc;

export const isCreator3 = () => !/^[12]\./.test(engine().ENGINE_VERSION);

/** @returns {Live} */
export const dynamicAtlas = () => (isCreator3() ? engine().internal : engine()).dynamicAtlasManager;

/** @returns {WebGLRenderingContext | null} */
export const contextOfGame = () =>
  engine().game.canvas.getContext('webgl2') ?? engine().game.canvas.getContext('webgl');

/**
 * Gives the class of the engine that a component is, or that its script extends.
 * @param {Live} component
 * @returns {{name: string, fields: string[]}}
 */
export function engineClassOf(component) {
  const { js } = engine();
  for (let type = component.constructor; type; type = js.getSuper(type)) {
    const name = js.getClassName(type);
    if (/^(cc|sp|dragonBones)\./.test(name)) return { name, fields: type.__values__ ?? [] };
  }
  return { name: 'cc.Component', fields: [] };
}

/**
 * A build leaves out the modules that it does not use, and asking for a class that is absent logs an error.
 * @param {Live} node
 * @param {string} name
 * @returns {Live}
 */
export function componentOf(node, name) {
  const type = engine().js.getClassByName(name);
  return type && node._components?.find((/** @type {Live} */ component) => component instanceof type);
}

/**
 * Parents come before their children.
 * @param {Live} node
 * @param {(node: Live) => boolean | void} visit It returns false to leave the children out.
 */
export function walkTree(node, visit) {
  if (visit(node) === false) return;
  for (const child of node._children ?? []) walkTree(child, visit);
}

/**
 * Runs `after` each time that a method returns. The method keeps its arguments and its result.
 * @param {Live} owner
 * @param {string} method
 * @param {(self: Live, args: any[], result: any) => void} after
 */
export function afterEachCall(owner, method, after) {
  const original = owner?.[method];
  if (!original) return;
  owner[method] = function (/** @type {any[]} */ ...args) {
    const result = original.apply(this, args);
    after(this, args, result);
    return result;
  };
}

// Finds the saved node that each live node came from, by looking at scenes and prefabs before any script does.
import { afterEachCall, componentOf, engine, walkTree } from './capture_engine.js';

/** @typedef {import('./capture_engine.js').Live} Live */
/** @typedef {[parent: number, name: string, x: number, y: number, frame: string, text: string]} BuiltNode */
/** @typedef {{uuid: string, nodes: BuiltNode[]}} BuiltFile This is a scene or a prefab as the build has it. */

/** @type {WeakMap<Live, [BuiltFile, number]>} */
const nodeOrigins = new WeakMap();
/** @type {WeakMap<Live, BuiltFile>} */
const builtPrefabs = new WeakMap();
let isFollowing = false;

/** @param {Live} node */
export const originOf = (node) => nodeOrigins.get(node);

/**
 * @param {Live} root
 * @param {BuiltFile} file It is filled in if it has no nodes yet.
 * @param {(node: Live) => boolean} belongs
 */
function noteOrigins(root, file, belongs = () => true) {
  const isNew = file.nodes.length === 0;
  let index = 0;
  walkTree(root, (node) => {
    if (!belongs(node)) return false;
    if (isNew) {
      const parent = node === root ? -1 : (originOf(node._parent)?.[1] ?? 0);
      const [x, y] = node._trs ?? [node._lpos?.x ?? 0, node._lpos?.y ?? 0];
      const frame = componentOf(node, 'cc.Sprite')?._spriteFrame?._uuid ?? '';
      file.nodes.push([parent, node._name, x, y, frame, `${componentOf(node, 'cc.Label')?._string ?? ''}`]);
    }
    nodeOrigins.set(node, [file, index++]);
  });
}

/**
 * @param {Live} original
 * @param {Live} copy
 */
function copyOrigins(original, copy) {
  const origin = originOf(original);
  if (origin) nodeOrigins.set(copy, origin);
  // A copy lacks the children that are never saved, such as the pieces of a RichText.
  let next = 0;
  for (const child of original._children ?? []) {
    if (copy._children[next]?._name === child._name) copyOrigins(child, copy._children[next++]);
  }
}

/** It does nothing until the engine has loaded, and nothing the second time. */
export function followOrigins() {
  const cc = engine();
  if (isFollowing || !cc?.director?.on || !cc.Prefab || !cc.Node) return;
  isFollowing = true;
  cc.director.on('director_before_scene_launch', (/** @type {Live} */ scene) => {
    // Persistent nodes are in the new scene by now, and keep the origin that they have.
    const persistent = new Set(Object.values(cc.director._persistRootNodes ?? cc.game._persistRootNodes ?? {}));
    noteOrigins(scene, { uuid: scene._id, nodes: [] }, (node) => !persistent.has(node));
  });
  afterEachCall(cc.Node.prototype, '_instantiate', (original, _, copy) => copyOrigins(original, copy));
  afterEachCall(cc.Prefab.prototype, '_instantiate', (prefab, _, root) => {
    const file = builtPrefabs.get(prefab) ?? { uuid: prefab._uuid, nodes: [] };
    builtPrefabs.set(prefab, file);
    noteOrigins(root, file);
    // Some games copy the prefab's own nodes.
    if (!originOf(prefab.data)) copyOrigins(root, prefab.data);
  });
}

/**
 * For a node that was made before this script ran, this gives the uuid of the prefab whose root it is, if that can be
 * told.
 * @param {Live} node
 * @returns {string | undefined}
 */
export const prefabOf = (node) => (node._prefab?.root === node && node._prefab.asset?._uuid) || undefined;

// Runs both QuadshotLayers scripts on a small stand-in for each engine's walk, while the tree changes at random.
const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');

const ts = require('../../scripts/javascript-tools/node_modules/typescript');

/** @typedef {any} Live */

const passes = '0 1.0 2';
const sourceOf = (/** @type {string} */ name) =>
  fs.readFileSync(path.join(__dirname, '../../core/import/creator/layers', name), 'utf8');

class Renderer {
  enabled = true;
  stencilStage = 0;
  _assembler = { fillBuffers: (/** @type {Live} */ self, /** @type {Live} */ batcher) => batcher.draw(self.node) };
  /** @param {Live} node */
  constructor(node) {
    this.node = node;
  }
  get enabledInHierarchy() {
    return this.enabled && this.node.active;
  }
  _checkBacth() {}
}
class Sprite extends Renderer {}
class Label extends Renderer {}
class Mask extends Renderer {}

class Node {
  static count = 0;
  static indexQueries = 0;
  id = Node.count++;
  active = true;
  /** @type {Live} */
  parent = null;
  /** @type {Node[]} */
  children = [];
  _color = { _val: 0 };
  /**
   * @param {typeof Renderer | null} Kind
   * @param {Node[]} children
   */
  constructor(Kind, ...children) {
    this._renderComponent = Kind && new Kind(this);
    this._uiProps = { uiComp: this._renderComponent };
    for (const child of children) child.moveTo(this, Infinity);
  }
  get _renderFlag() {
    return this._renderComponent?.enabled ? 1 : 0;
  }
  getSiblingIndex() {
    Node.indexQueries++;
    return this.parent.children.indexOf(this);
  }
  /**
   * @param {Node | null} parent
   * @param {number} index
   */
  moveTo(parent, index) {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
    this.parent = parent;
    parent?.children.splice(index, 0, this);
  }
  /** @returns {Node[]} */
  descendants() {
    return this.children.flatMap((child) => [child, ...child.descendants()]);
  }
}

/** @typedef {(node: Node) => void} Visit */
/** @typedef {(list: Node, draw: Visit, endMask: Visit) => Visit} Engine It adds the script, and gives its walk. */

/** @type {Engine} */
function creator2(list, draw, endMask) {
  const batcher = { draw, worldMatDirty: 0 };
  class RenderFlow {
    static flows = {};
    static FLAG_RENDER = 1;
    _next = { _func() {} };
    _render(/** @type {Node} */ node) {
      draw(node);
    }
    _children(/** @type {Node} */ node) {
      node.children.forEach(visit);
      if (node._renderFlag && node._renderComponent instanceof Mask) flow._postRender(node);
    }
    _postRender(/** @type {Node} */ node) {
      endMask(node);
    }
  }
  const flow = new RenderFlow();
  /** @type {Visit} */
  function visit(node) {
    if (!node.active) return;
    if (node._renderFlag) flow._render(node);
    flow._children(node);
  }
  const Class = (/** @type {Live} */ members) => members.onEnable.call({ node: list, passes });
  const cc = { Class, Sprite, Label, RenderFlow, renderer: { _handle: batcher }, sys: {}, game: { renderType: 1 } };
  new Function('cc', sourceOf('QuadshotLayers.js'))(cc);
  return visit;
}

/** @type {Engine} */
function creator3(list, draw, endMask) {
  const batcher2D = {
    commitComp: (/** @type {Live} */ renderer) => draw(renderer.node),
    walk(/** @type {Node} */ node) {
      if (!node.active) return;
      if (node._renderFlag) this.commitComp(node._renderComponent);
      for (const child of node.children) this.walk(child);
      if (node._renderFlag && node._renderComponent instanceof Mask) endMask(node);
    },
  };
  const _decorator = { ccclass: () => () => {}, property: () => () => {} };
  const cc = { _decorator, Component: Object, Sprite, Label, director: { root: { batcher2D } }, sys: {} };
  const compilerOptions = {
    module: ts.ModuleKind.CommonJS,
    target: ts.ScriptTarget.ES2017,
    experimentalDecorators: true,
  };
  /** @type {Live} */
  const script = {};
  const { outputText } = ts.transpileModule(sourceOf('QuadshotLayers.ts'), { compilerOptions });
  new Function('exports', 'require', outputText)(script, () => cc);
  Object.assign(new script.QuadshotLayers(), { node: list, passes }).onEnable();
  return (node) => batcher2D.walk(node);
}

/**
 * The rule of core/ui/layer_passes.cpp.
 * @param {Node} list
 */
function expectedOrder(list) {
  const starts = passes.split(' ');
  /** @type {[number, string][]} */
  const draws = [];
  let base = 0;
  /** @type {(node: Node, place: string | null) => void} Paths of one-digit indices sort as the tree does. */
  const visit = (node, place) => {
    if (!node.active) return;
    const isMask = node._renderFlag && node._renderComponent instanceof Mask;
    if (isMask && place !== null) base += starts.length;
    const own = isMask ? null : place;
    if (node._renderFlag) draws.push([base + starts.filter((start) => own && start <= own).length, `${node.id}`]);
    node.children.forEach((child, i) => visit(child, own === null ? null : `${own && own + '.'}${Math.min(i, 9)}`));
    if (isMask) draws.push([base, `end ${node.id}`]);
  };
  for (const row of list.children) visit(row, '');
  return draws.sort((a, b) => a[0] - b[0]).map(([, name]) => name);
}

const makeRow = () => new Node(Sprite, new Node(Label), new Node(null, new Node(Sprite)), new Node(Label));

/**
 * @param {Node} list
 * @param {(count: number) => number} below A random whole number below the count.
 */
function change(list, below) {
  const nodes = list.descendants();
  const [node, other] = [0, 1].map(() => nodes[below(nodes.length)] ?? makeRow());
  const changes = [
    () => makeRow().moveTo(list, below(9)),
    () => list.children[0]?.moveTo(list, Infinity),
    () => list.children.at(-1)?.moveTo(null, 0),
    () => (node.active = !node.active),
    () => node._renderComponent && (node._renderComponent.enabled = !node._renderComponent.enabled),
    () => new Node([null, Sprite, Mask][below(3)]).moveTo(node, below(3)),
    () => node !== other && !node.descendants().includes(other) && node.moveTo(other, below(3)),
  ];
  changes[below(changes.length)]();
}

for (const engine of [creator2, creator3]) {
  test(`${engine.name}: the order follows each change, and a still frame works nothing out`, () => {
    for (let seed = 1; seed <= 20; seed++) {
      let state = seed;
      const below = (/** @type {number} */ count) => (state = (state * 48271) % 2147483647) % count;
      const list = new Node(Mask, makeRow(), makeRow(), makeRow());
      const cover = new Node(Sprite);
      const root = new Node(null, list, cover);
      /** @type {string[]} */
      const drawn = [];
      const walk = engine(
        list,
        (node) => drawn.push(`${node.id}`),
        (node) => drawn.push(`end ${node.id}`),
      );
      for (let round = 0; round < 60; round++) {
        const expected = [`${list.id}`, ...expectedOrder(list), `end ${list.id}`, `${cover.id}`];
        for (const isStill of [false, true]) {
          Node.indexQueries = 0;
          walk(root);
          assert.deepStrictEqual(drawn.splice(0), expected, `seed ${seed}, round ${round}`);
          if (isStill) assert.strictEqual(Node.indexQueries, 0);
        }
        change(list, below);
      }
    }
  });
}

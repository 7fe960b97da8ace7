// Runs both QuadshotLayers scripts on a small stand-in for each engine's walk, while the tree changes at random.
const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');

const ts = require('../../scripts/javascript-tools/node_modules/typescript');

/** @typedef {any} Live */

const sourceOf = (/** @type {string} */ name) =>
  fs.readFileSync(path.join(__dirname, '../../core/import/creator/layers', name), 'utf8');

class Renderer {
  enabled = true;
  stencilStage = 0;
  texture = 1;
  _materials = [{ getProperty: () => this.texture }];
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
class Graphics extends Renderer {}
class Label extends Renderer {}
class Mask extends Renderer {}

class Node {
  static count = 0;
  static indexQueries = 0;
  id = Node.count++;
  name = ['row', 'rowing', 'row 2'][this.id % 3];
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
    this._uiProps = { uiComp: this._renderComponent, localOpacity: 1 };
    for (const child of children) child.moveTo(this, Infinity);
  }
  get activeInHierarchy() {
    return this.active;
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
/** @typedef {{node: Node, passes: string, rowNames?: string, parts: string}} Script */
/** @typedef {(scripts: Script[], draw: Visit, endMask: Visit, classes: object) => Visit} Engine It gives its walk. */

/** @type {Engine} */
function creator2(scripts, draw, endMask, classes) {
  const batcher = { draw, worldMatDirty: 0 };
  class RenderFlow {
    static flows = {};
    static FLAG_RENDER = 1;
    static visitRootNode = visit;
    _next = { _func: (/** @type {Node} */ node) => (node.children.length > 0 ? flow._children(node) : end(node)) };
    _render(/** @type {Node} */ node) {
      draw(node);
      this._next._func(node);
    }
    _children(/** @type {Node} */ node) {
      node.children.forEach(visit);
      end(node);
    }
    _postRender(/** @type {Node} */ node) {
      endMask(node);
    }
  }
  const flow = new RenderFlow();
  /** @type {Visit} */
  function end(node) {
    if (node._renderFlag && node._renderComponent instanceof Mask) flow._postRender(node);
  }
  /** @type {Visit} */
  function visit(node) {
    if (node.active && node._renderFlag) flow._render(node);
    else if (node.active) flow._next._func(node);
  }
  const Class = (/** @type {Live} */ members) =>
    scripts.forEach((script) => members.onEnable.call({ rowNames: '', ...script }));
  const renderer = { _handle: batcher };
  const cc = { Class, ...classes, RenderFlow, renderer, sys: {}, game: { renderType: 1 } };
  new Function('cc', sourceOf('QuadshotLayers.js'))(cc);
  return visit;
}

/** @type {Engine} */
function creator3(scripts, draw, endMask, classes) {
  const batcher2D = {
    commitComp: (/** @type {Live[]} */ ...all) => draw(all[0].node),
    walk(/** @type {Node} */ node) {
      if (!node.active) return;
      const renderer = node._renderComponent;
      if (node._renderFlag) this.commitComp(renderer, null, { getGFXTexture: () => renderer?.texture });
      for (const child of node.children) this.walk(child);
      if (node._renderFlag && renderer instanceof Mask) endMask(node);
    },
  };
  const _decorator = { ccclass: () => () => {}, property: () => () => {} };
  const cc = { _decorator, Component: Object, ...classes, director: { root: { batcher2D } }, sys: {} };
  /** @type {Live} */
  const exports = {};
  new Function('exports', 'require', compiled)(exports, () => cc);
  for (const script of scripts) Object.assign(new exports.QuadshotLayers(), script).onEnable();
  return (node) => batcher2D.walk(node);
}

const compiled = ts.transpileModule(sourceOf('QuadshotLayers.ts'), {
  compilerOptions: { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2017, experimentalDecorators: true },
}).outputText;

const isA = (/** @type {Node} */ node, /** @type {typeof Renderer} */ Kind) =>
  node._renderFlag !== 0 && node._renderComponent instanceof Kind;

/** @type {(node: Node) => string[]} */
const inTreeOrder = (node) =>
  node.active
    ? [
        ...(node._renderFlag ? [`${node.id}`] : []),
        ...node.children.flatMap(inTreeOrder),
        ...(isA(node, Mask) ? [`end ${node.id}`] : []),
      ]
    : [];

/**
 * This is the rule of core/scene/passes.cpp. Paths of one-digit indices sort as the tree does.
 * @param {Node} list
 * @param {(node: Node, place: string) => number | undefined} passOf It gives nothing for what is drawn in its turn.
 * @param {boolean} byTexture
 */
function expectedOrder(list, passOf, byTexture) {
  /** @type {{key: number[], names: string[]}[]} */
  const draws = [];
  const groups = new Map();
  const groupsOfRows = new Map();
  let stretch = 0;
  /** @type {(node: Node, place: string, row: number) => void} */
  const visit = (node, place, row) => {
    if (!node.active) return;
    const pass = isA(node, Graphics) ? undefined : passOf(node, place);
    if (pass === undefined) {
      draws.push({ key: [stretch + 1, 0, 0], names: inTreeOrder(node) });
      stretch += 2;
      return;
    }
    if (node._renderFlag) {
      const texture = `${stretch} ${pass} ${isA(node, Mask) ? 'mask' : node._renderComponent?.texture}`;
      const own = `${stretch} ${pass} ${row}`;
      if (!groupsOfRows.has(own))
        groupsOfRows.set(own, groups.get(texture) ?? groups.set(texture, groups.size).get(texture));
      const key = [stretch, pass, byTexture ? groupsOfRows.get(own) : 0];
      draws.push({ key, names: isA(node, Mask) ? inTreeOrder(node) : [`${node.id}`] });
    }
    if (!isA(node, Mask))
      node.children.forEach((child, i) => visit(child, `${place && place + '.'}${Math.min(i, 9)}`, row));
  };
  list.children.forEach((row, index) => visit(row, '', index));
  draws.sort((a, b) => a.key[0] - b.key[0] || a.key[1] - b.key[1] || a.key[2] - b.key[2]);
  return draws.flatMap(({ names }) => names);
}

/** @typedef {(count: number) => number} Random It gives a whole number below the count. */
/** @typedef {(list: Node, below: Random) => {script: Script, expected: () => string[]}} Setting */

/** @type {(passes: string, rowNames?: string) => Setting} */
const asRows =
  (passes, rowNames = '') =>
  (list) => {
    const starts = passes.split(' ').filter((word) => word !== 'texture');
    const passOf = (/** @type {Node} */ node, /** @type {string} */ place) => {
      const isEmpty = !node._renderFlag && node.children.length === 0;
      return place || isEmpty || !rowNames || node.name !== 'rowing'
        ? starts.filter((start) => place && start <= place).length
        : undefined;
    };
    return {
      script: { node: list, passes, rowNames, parts: '' },
      expected: () => expectedOrder(list, passOf, passes.includes('texture')),
    };
  };

/** @type {Setting} */
function asPanel(panel, below) {
  /** @type {(node: Node) => string} */
  const pathOf = (node) => {
    const earlier = node.parent.children.filter((/** @type {Node} */ each) => each.name === node.name).indexOf(node);
    return (node.parent === panel ? '' : pathOf(node.parent) + '/') + node.name + (earlier > 0 ? `[${earlier}]` : '');
  };
  const known = panel.descendants();
  const passes = new Map(known.filter((node) => node._renderFlag).map((node) => [node, below(3)]));
  const parts = [...passes].map(([node, pass]) => `${pass} ${pathOf(node)}\n`).join('');
  const expected = () => {
    let line = 0;
    const passOf = (/** @type {Node} */ node) => {
      if (!node._renderFlag) return known.includes(node) || node.children.length === 0 ? 0 : undefined;
      if (known.indexOf(node) < line) return undefined;
      line = known.indexOf(node);
      return passes.get(node);
    };
    return expectedOrder(panel, passOf, false);
  };
  return { script: { node: panel, passes: '', parts }, expected };
}

const makeRow = () => new Node(Sprite, new Node(Label), new Node(null, new Node(Sprite)), new Node(Label));

/**
 * @param {Node} list
 * @param {Random} below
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
    () => node._renderComponent && (node._renderComponent.texture = 1 + below(3)),
    () => new Node([null, Sprite, Mask, Graphics][below(4)]).moveTo(node, below(3)),
    () => node !== other && !node.descendants().includes(other) && node.moveTo(other, below(3)),
  ];
  changes[below(changes.length)]();
}

/**
 * Gives a function that walks the tree, and lists what was drawn.
 * @param {Engine} engine
 * @param {Node} root
 * @param {Script[]} scripts
 * @param {object} classes
 */
function start(engine, root, scripts, classes = { Sprite, Label, Mask }) {
  /** @type {string[]} */
  const drawn = [];
  const walk = engine(
    scripts,
    (node) => drawn.push(`${node.id}`),
    (node) => drawn.push(`end ${node.id}`),
    classes,
  );
  return () => {
    walk(root);
    return drawn.splice(0);
  };
}

const settings = {
  rows: asRows('0 1.0 2'),
  'some rows': asRows('0 2', 'row'),
  tiles: asRows('1.0 texture'),
  panel: asPanel,
};

for (const engine of [creator2, creator3]) {
  for (const [name, setting] of Object.entries(settings)) {
    test(`${engine.name}, ${name}: the order follows each change, and a still frame works nothing out`, () => {
      for (let seed = 1; seed <= 30; seed++) {
        let state = seed;
        const below = (/** @type {number} */ count) => (state = (state * 48271) % 2147483647) % count;
        const list = new Node(Mask, makeRow(), makeRow(), makeRow());
        const cover = new Node(Sprite);
        const { script, expected } = setting(list, below);
        const draw = start(engine, new Node(null, list, cover), [script]);
        for (let round = 0; round < 40; round++) {
          const all = [`${list.id}`, ...expected(), `end ${list.id}`, `${cover.id}`];
          for (const isStill of [false, true]) {
            Node.indexQueries = 0;
            assert.deepStrictEqual(draw(), all, `seed ${seed}, round ${round}`);
            if (isStill) assert.strictEqual(Node.indexQueries, 0);
          }
          change(list, below);
        }
      }
    });
  }

  test(`${engine.name}: a build may lack the modules of Mask and Label`, () => {
    const [a, b] = [new Node(Sprite), new Node(Graphics)];
    const list = new Node(null, a, b);
    const draw = start(engine, list, [{ node: list, passes: '0', parts: '' }], { Sprite });
    assert.deepStrictEqual(draw(), [`${a.id}`, `${b.id}`]);
  });

  test(`${engine.name}: a list that is filled later keeps its own passes inside a panel`, () => {
    const [a, b, c, d] = Array.from({ length: 4 }, () => new Node(Sprite));
    const list = new Node(null);
    const panel = new Node(null, list);
    const draw = start(engine, panel, [
      { node: panel, passes: '', parts: '0 other' },
      { node: list, passes: '0', parts: '' },
    ]);
    draw();
    b.moveTo(a, 0);
    d.moveTo(c, 0);
    for (const row of [a, c]) row.moveTo(list, Infinity);
    assert.deepStrictEqual(
      draw(),
      [a, c, b, d].map((node) => `${node.id}`),
    );
  });

  test(`${engine.name}: a list in a Mask keeps its own passes while the Mask waits`, () => {
    const [a, b, c, d, e, f] = Array.from({ length: 6 }, () => new Node(Sprite));
    b.moveTo(a, 0);
    d.moveTo(c, 0);
    const list = new Node(null, a, c);
    const mask = Object.assign(new Node(Mask, list), { name: 'view' });
    const panel = new Node(null, Object.assign(e, { name: 'e' }), mask, Object.assign(f, { name: 'f' }));
    const draw = start(engine, panel, [
      { node: panel, passes: '', parts: '0 e\n1 view\n0 f' },
      { node: list, passes: '0', parts: '' },
    ]);
    assert.deepStrictEqual(draw(), [...[e, f, mask, a, c, b, d].map((node) => `${node.id}`), `end ${mask.id}`]);
  });
}

test('creator3: a node that has faded out does not part the steps of a row', () => {
  const [first, icon, badge, faded] = [new Node(Sprite), new Node(Sprite), new Node(Sprite), new Node(Graphics)];
  faded._uiProps.localOpacity = 0;
  Object.assign(icon._renderComponent ?? {}, { texture: 2 });
  const list = new Node(null, new Node(null, first), new Node(null, icon, faded, badge));
  const drawn = start(creator3, list, [{ node: list, passes: '0 texture', parts: '' }])();
  assert.ok(drawn.indexOf(`${icon.id}`) < drawn.indexOf(`${badge.id}`));
});

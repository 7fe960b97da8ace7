// This has as much of Creator 2.4's shape as `record` reads, so that its tests need no real game. Each sprite is a
// plain rectangle in its node's colour. A test writes game.js, which calls the functions of `pretend`.
'use strict';

(() => {
  const page = /** @type {any} */ (globalThis);
  const frame = /** @type {HTMLElement} */ (document.getElementById('GameDiv'));
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById('GameCanvas'));
  const size = { width: frame.clientWidth, height: frame.clientHeight };
  Object.assign(canvas, size).style.display = 'block';

  class Bag {
    /** @param {object} [fields] */
    constructor(fields) {
      Object.assign(this, fields);
    }
  }
  class ValueType extends Bag {}
  class Asset extends Bag {}
  class Component extends Bag {
    enabled = true;
    _enabled = true;
  }

  /** @type {Record<string, any>} */
  const classes = {};
  const savedFields = {
    'cc.BlockInputEvents': [],
    'cc.Button': [],
    'cc.Canvas': ['_designResolution'],
    'cc.Mask': [],
    RenderComponent: [],
    'cc.Sprite': ['_spriteFrame', '_sizeMode'],
  };
  for (const [name, fields] of Object.entries(savedFields)) {
    const Base = name === 'cc.Sprite' ? classes['RenderComponent'] : Component;
    classes[name] = Object.assign(class extends Base {}, { className: name, __values__: ['_enabled', ...fields] });
  }

  const white = new Asset({
    _uuid: '22222222-0000-4000-8000-000000000002',
    _texture: new Asset({ _uuid: '22222222-0000-4000-8000-000000000001', width: 8, height: 8 }),
    _rect: { x: 0, y: 0, width: 8, height: 8 },
    _rotated: false,
    ...{ insetLeft: 0, insetTop: 0, insetRight: 0, insetBottom: 0 },
  });

  class Node {
    _active = true;
    _opacity = 255;
    groupIndex = 0;
    anchorX = 0.5;
    anchorY = 0.5;
    _anchorPoint = new ValueType({ x: 0.5, y: 0.5 });
    /** @type {Node | null} */
    _parent = null;
    /** @type {Node[]} */
    _children = [];
    children = this._children;
    /** @type {any[]} */
    _components = [];
    /** @type {Record<string, (point: number[]) => void>} */
    listeners = {};

    /** @type {(name: string, at: number[], size: number[], color?: number[]) => void} */
    place(name, [x, y], [width, height], [r, g, b] = [255, 255, 255]) {
      Object.assign(this, { name, _name: name, width, height, _trs: [x, y, 0, 0, 0, 0, 1, 1, 1, 1] });
      Object.assign(this, {
        _contentSize: new ValueType({ width, height }),
        _color: new ValueType({ r, g, b, a: 255 }),
      });
    }

    get activeInHierarchy() {
      return this._active;
    }

    /** @type {(name: string, fields?: object) => void} */
    addComponent(name, fields) {
      this._components.push(new classes[name]({ node: this, ...fields }));
    }

    /** @param {string} name */
    has(name) {
      return this._components.some((component) => component instanceof classes[name]);
    }

    /** @param {Node[]} children */
    add(...children) {
      for (const child of children) child._parent = this;
      this._children.push(...children);
      return this;
    }

    remove() {
      this._parent?._children.splice(this._parent._children.indexOf(this), 1);
    }

    /** @param {string} type */
    hasEventListener(type) {
      return type in this.listeners;
    }

    /** @type {(point: {x: number, y: number}) => {x: number, y: number}} */
    convertToWorldSpaceAR({ x, y }) {
      const [ownX, ownY] = /** @type {any} */ (this)._trs;
      const point = { x: x + ownX, y: y + ownY };
      return this._parent?.convertToWorldSpaceAR(point) ?? point;
    }
  }

  /** @type {any} */
  let scene = null;
  /** @type {(node: any) => any[]} */
  const shownNodes = (node) => (node._active ? [node, ...node._children.flatMap(shownNodes)] : []);
  /**
   * Gives the node's left, bottom, right and top.
   * @param {any} node
   */
  function boxOf(node) {
    const { x, y } = node.convertToWorldSpaceAR({ x: -node.width / 2, y: -node.height / 2 });
    return [x, y, x + node.width, y + node.height];
  }

  /** @type {Map<string, Function[]>} */
  const listeners = new Map();
  const director = {
    getScene: () => scene,
    /** @type {(type: string, listener: Function) => void} */
    on: (type, listener) => void listeners.set(type, [...(listeners.get(type) ?? []), listener]),
    /** @type {(type: string, listener: Function) => void} */
    once: (type, listener) => director.on(`once ${type}`, listener),
    /** @type {(type: string, value?: unknown) => void} */
    emit(type, value) {
      const called = [...(listeners.get(type) ?? []), ...(listeners.get(`once ${type}`) ?? [])];
      listeners.delete(`once ${type}`);
      for (const listener of called) listener(value);
    },
  };

  page.cc = {
    ...{ Asset, Component, Node, ValueType, director, Prefab: class {}, ENGINE_VERSION: '2.4.13' },
    Vec2: function (/** @type {number} */ x, /** @type {number} */ y) {
      return { x, y };
    },
    Camera: { findCamera: () => ({ getWorldToScreenPoint: (/** @type {object} */ point) => point }) },
    game: { canvas },
    renderer: { drawCalls: 0 },
    debug: { setDisplayStats: (/** @type {boolean} */ shows) => (page.pretend.showsStats = shows) },
    view: {
      getViewportRect: () => ({ x: 0, y: 0, ...size }),
      getDesignResolutionSize: () => size,
      getVisibleSize: () => size,
      getScaleX: () => 1,
      getScaleY: () => 1,
    },
    js: {
      getClassName: (/** @type {any} */ type) => type.className ?? 'cc.Component',
      getClassByName: (/** @type {string} */ name) => classes[name],
      getSuper: (/** @type {any} */ type) => (type === Component ? null : Object.getPrototypeOf(type)),
    },
  };

  const gl = /** @type {WebGLRenderingContext} */ (canvas.getContext('webgl'));
  const program = gl.createProgram();
  const shaders = {
    [gl.VERTEX_SHADER]: `attribute vec2 at; attribute vec3 tint; varying vec3 color;
                         void main() { gl_Position = vec4(at, 0, 1); color = tint; }`,
    [gl.FRAGMENT_SHADER]: 'varying mediump vec3 color; void main() { gl_FragColor = vec4(color, 1); }',
  };
  for (const [kind, text] of Object.entries(shaders)) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(Number(kind)));
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  for (const [name, [count, offset]] of Object.entries({ at: [2, 0], tint: [3, 8] })) {
    gl.enableVertexAttribArray(gl.getAttribLocation(program, name));
    gl.vertexAttribPointer(gl.getAttribLocation(program, name), count, gl.FLOAT, false, 20, offset);
  }

  function draw() {
    const sprites = shownNodes(scene).filter((node) => node.has('cc.Sprite'));
    const vertices = sprites.flatMap((node) => {
      const box = boxOf(node).map((edge, index) => (2 * edge) / (index % 2 ? size.height : size.width) - 1);
      const color = [...'rgb'].map((channel) => node._color[channel] / 255);
      return ['01', '21', '03', '03', '21', '23'].flatMap(([x, y]) => [box[Number(x)], box[Number(y)], ...color]);
    });
    gl.clearColor(0, 0, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), gl.STREAM_DRAW);
    if (sprites.length > 0) gl.drawArrays(gl.TRIANGLES, 0, sprites.length * 6);
    page.cc.renderer.drawCalls = Math.min(sprites.length, 1);
  }

  requestAnimationFrame(function loop() {
    requestAnimationFrame(loop);
    if (!scene) return;
    page.pretend.frames++;
    page.pretend.update();
    director.emit('director_before_draw');
    draw();
    director.emit('director_after_draw');
  });

  canvas.addEventListener('mouseup', ({ offsetX, offsetY }) => {
    const [x, y] = [offsetX, size.height - offsetY];
    /** @type {(node: any) => boolean} */
    const holds = (node) =>
      boxOf(node).every((edge, index) => (index < 2 ? 1 : -1) * ((index % 2 ? y : x) - edge) >= 0);
    /** @type {(node: any) => boolean} */
    const isUnmasked = (node) => !node || ((!node.has('cc.Mask') || holds(node)) && isUnmasked(node._parent));
    const takers = shownNodes(scene).filter((node) => node.listeners.touchend && holds(node) && isUnmasked(node));
    (takers.at(-1)?.listeners.touchend ?? page.pretend.onTapAnywhere)();
  });

  /**
   * @typedef {object} NodeOptions
   * @property {number[]} [at]
   * @property {number[]} [size]
   * @property {number[]} [color] Without one, the node has no sprite.
   * @property {string[]} [components]
   * @property {boolean} [interactable]
   * @property {() => void} [onTap]
   */

  /** @type {(name: string, options?: NodeOptions) => Node} */
  function makeNode(name, { at = [0, 0], size = [20, 20], color, components = [], interactable = true, onTap } = {}) {
    const node = new Node();
    node.place(name, at, size, color);
    if (color) node.addComponent('cc.Sprite', { _spriteFrame: white, _sizeMode: 0 });
    for (const component of components) node.addComponent(`cc.${component}`, { interactable });
    if (onTap || node.has('cc.BlockInputEvents')) node.listeners.touchend = () => interactable && onTap?.();
    return node;
  }

  page.pretend = {
    frames: 0,
    showsStats: true,
    update() {},
    onTapAnywhere() {},
    node: makeNode,
    /** @type {(name: string, at: number[], onTap: () => void, more?: NodeOptions) => Node} */
    button: (name, at, onTap, more) =>
      makeNode(name, { at, onTap, color: [0, 0, 255], components: ['Button'], ...more }),

    /**
     * `name` is that of a scene of the project, which has nothing but a Canvas. The result is that node.
     * @param {string} name
     */
    launch(name) {
      const root = makeNode('Canvas', { at: [size.width / 2, size.height / 2], size: [size.width, size.height] });
      root.addComponent('cc.Canvas', { _designResolution: new ValueType(size) });
      const number = ['title', 'menu', 'level'].indexOf(name);
      scene = Object.assign(makeNode(name).add(root), { _id: `11111111-0000-4000-8000-00000000000${number}` });
      page.pretend.onTapAnywhere = () => {};
      director.emit('director_before_scene_launch', scene);
      return root;
    },
  };
})();

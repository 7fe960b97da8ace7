// Writes the live tree as the editor saves a scene, so that the importer which reads the project also reads this.
import { changesOf } from './capture_changes.js';
import { componentOf, engine, engineClassOf, isCreator3, walkTree } from './capture_engine.js';
import { originOf, prefabOf } from './capture_origins.js';
import { framesDrawnBy, liveValuesOf, stencilMeshOf, usedOpacityOf } from './capture_values.js';

/** @typedef {import('./capture_engine.js').Live} Live */
/** @typedef {Record<string, any>} Entry */

const nodeFields2 = ['_eulerAngles', '_contentSize', '_anchorPoint', '_color', '_skewX', '_skewY', '_is3DNode'];
const nodeFields3 = ['_lpos', '_lrot', '_lscale', '_layer'];
// These draw nothing, move nothing that the nodes do not show already, and may hold addresses.
const unreadClasses = /^cc\.(Component|AudioSource|VideoPlayer|WebView)$|Collider|Joint|RigidBody/;
const unreadFields = /^(node|_name|_id|_objFlags|__prefab|__editorExtras__|_materials|_?sockets|_N\$(string|state))$/;

/**
 * Gives the children that a component makes for itself, which quadshot makes too.
 * @param {Live} node
 * @returns {Live[]}
 */
function piecesOf(node) {
  const isPiece = (/** @type {Live} */ child) => /^RICHTEXT_(Image_)?CHILD$/.test(child._name);
  if (componentOf(node, 'cc.RichText')) return node._children.filter(isPiece);
  return componentOf(node, 'cc.PageViewIndicator')?._indicators ?? [];
}

/**
 * Gives the version that a .meta gives to a scene in the forms that this engine has. Before 3.6, a Mask holds its
 * frame.
 */
const formsVersion = () => (/^3\.[0-5]\./.test(engine().ENGINE_VERSION) ? '1.1.39' : undefined);

export class TreeWriter {
  /** @type {Entry[]} */
  entries = [{ __type__: 'cc.SceneAsset', scene: { __id__: 1 }, ver: formsVersion() }];
  /** @type {import('./capture_origins.js').BuiltFile[]} */
  files = [];
  /** @type {Map<Live, number>} */
  ids = new Map();

  /**
   * @param {Live} scene
   * @param {import('./capture_assets.js').LiveAssets} assets
   */
  constructor(scene, assets) {
    this.assets = assets;
    const pieces = new Set();
    walkTree(scene, (node) => {
      if (pieces.has(node)) return false;
      this.ids.set(node, this.entries.push({}) - 1);
      for (const piece of piecesOf(node)) pieces.add(piece);
      return node === scene || node._active;
    });
    for (const [node, id] of this.ids) this.entries[id] = node === scene ? this.scene(node) : this.node(node);
  }

  /** @param {Entry} entry */
  add(entry) {
    return { __id__: this.entries.push(entry) - 1 };
  }

  /**
   * @param {any} value
   * @returns {any}
   */
  value(value) {
    const cc = engine();
    if (typeof value !== 'object' || !value) return typeof value === 'function' ? undefined : value;
    if (Array.isArray(value)) return value.map((item) => this.value(item));
    if (value instanceof cc.Component) return this.value(value.node);
    if (value instanceof cc.Node) return this.ids.has(value) ? { __id__: this.ids.get(value) } : null;
    if (value instanceof cc.Asset) {
      const isFrame = '_rect' in value && '_rotated' in value;
      const uuid = isFrame ? this.assets.frame(value) : this.assets.other(value);
      return uuid ? { __uuid__: uuid } : null;
    }
    const numbers = ['x', 'y', 'z', 'w', 'width', 'height', 'r', 'g', 'b', 'a'].filter((key) => key in value);
    return value instanceof cc.ValueType ? Object.fromEntries(numbers.map((key) => [key, value[key]])) : null;
  }

  /**
   * @param {Live} object
   * @param {string[]} fields
   * @returns {Entry}
   */
  fields(object, fields) {
    return Object.fromEntries(fields.map((field) => [field, this.value(object[field])]));
  }

  /** @param {Live} node */
  children(node) {
    return node._children.flatMap((/** @type {Live} */ child) => this.value(child) ?? []);
  }

  /** @param {Live} node */
  facts(node) {
    const [file, index] = originOf(node) ?? [];
    if (file && !this.files.includes(file)) this.files.push(file);
    const { textChanges, textNeverRests, orderChanges } = changesOf(node) ?? {};
    const fileId = node._prefab?.fileId || undefined;
    return {
      from: file && [this.files.indexOf(file), index],
      prefab: prefabOf(node),
      fileId,
      textChanges,
      textNeverRests,
      orderChanges,
    };
  }

  /** @param {Live} scene */
  scene(scene) {
    const skybox = this.add({ _enabled: !!scene._globals?.skybox?.enabled });
    const __live = this.facts(scene);
    return { __type__: 'cc.Scene', _children: this.children(scene), _globals: this.add({ _skybox: skybox }), __live };
  }

  /** @param {Live} node */
  node(node) {
    const entry = { __type__: 'cc.Node', _name: `${node._name}`, _active: !!node._active, __live: this.facts(node) };
    if (!node._active) return entry;
    const own = this.fields(node, isCreator3() ? nodeFields3 : nodeFields2);
    if (!isCreator3()) {
      // The engine keeps the fraction of an opacity, so only 0 itself hides the node.
      const _opacity = node._opacity > 0 ? Math.max(node._opacity, 1) : 0;
      Object.assign(own, { _trs: { array: Array.from(node._trs) }, _opacity, _groupIndex: node.groupIndex });
    }
    const values = isCreator3() ? { opacity: usedOpacityOf(node) } : {};
    /** @type {Live[]} */
    const frames = [];
    const _components = node._components.flatMap((/** @type {Live} */ component) => {
      const { name, fields } = engineClassOf(component);
      if (unreadClasses.test(name)) return [];
      Object.assign(values, liveValuesOf(name, component, this.assets));
      frames.push(...framesDrawnBy(name, component));
      return this.add(this.component(name, fields, component));
    });
    const __live = {
      ...entry.__live,
      values,
      frames: frames.flatMap((frame) => (frame && this.assets.frame(frame)) ?? []),
    };
    return { ...entry, ...own, _children: this.children(node), _components, __live };
  }

  /**
   * @param {string} name
   * @param {string[]} fields
   * @param {Live} component
   */
  component(name, fields, component) {
    const read = fields.filter((field) => !unreadFields.test(field));
    /** @type {Entry} */
    const entry = { __type__: name, ...this.fields(component, read) };
    if (fields.some((field) => /^(_N\$|_)string$/.test(field))) entry._string = `${component.string ?? ''}`;
    if (name === 'cc.EditBox' && component.inputFlag === 0) entry._string = '*'.repeat(entry._string.length);
    if (component._renderSpriteFrame) {
      // A particle system has taken all that it needs from its file.
      Object.assign(entry, { _file: null, _custom: true, _spriteFrame: this.value(component._renderSpriteFrame) });
    }
    if (name === 'cc.Mask') return { ...entry, __isDrawn: !!stencilMeshOf(component) };
    if (!fields.includes(isCreator3() ? '_customMaterial' : '_materials')) return entry;
    // A skeleton keeps a copy of its material for each blend mode, and a Mask's shape has one too.
    const ownsCopies = !/^cc\.(Sprite|Label)$/.test(name) || componentOf(component.node, 'cc.Mask');
    if (isCreator3() && ownsCopies && !component._customMaterial) return entry;
    const material3 = () => (ownsCopies ? this.assets.materialOfCopies(component) : this.assets.material3(component));
    const uuid = isCreator3() ? material3() : this.assets.material2(component);
    const material = uuid ? { __uuid__: uuid } : null;
    return Object.assign(entry, isCreator3() ? { _customMaterial: material } : { _materials: [material] });
  }
}

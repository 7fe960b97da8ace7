// Says what the running scene shows, and where a player could press it. It changes nothing in the game.
'use strict';

(() => {
  const page = /** @type {any} */ (globalThis);
  const driver = page.__quadshotDriver;

  /**
   * @typedef {[number, number]} Point It is in the window's pixels, from its top left.
   *
   * @typedef {object} Item An item is an active node.
   * @property {any} node
   * @property {string} path
   * @property {Set<string>} classes They are those of its enabled components, with their base classes.
   * @property {Point[]} corners It is empty if no camera shows it.
   * @property {number} cameraOrder
   * @property {number} opacity It runs from 0 to 1, and includes that of its ancestors.
   * @property {Item[]} masks
   */

  const touchEvents = ['touch-start', 'touch-end', 'touch-move', 'touchstart', 'touchend', 'touchmove'];
  const pressEvents = [...touchEvents, 'mouse-down', 'mouse-up', 'mousedown', 'mouseup'];
  const renderers = ['cc.UIRenderer', 'cc.Renderable2D', 'RenderComponent', 'cc.RichText', 'cc.MeshRenderer'];
  const faintest = 0.02;

  const currentScene = () => page.cc?.director?.getScene?.();
  const isCreator3 = () => Boolean(page.cc.director.root);

  driver.hasScene = () => Boolean(currentScene());
  driver.engineState = () => ({
    hasEngine: Boolean(page.cc?.director),
    hasScene: driver.hasScene(),
    version: String(page.cc?.ENGINE_VERSION ?? ''),
  });

  driver.hideStats = () => {
    if (page.cc.profiler?.hideStats) page.cc.profiler.hideStats();
    else page.cc.debug?.setDisplayStats?.(false);
  };

  /** @type {Map<Function, string[]>} */
  const classNames = new Map();
  /** @param {any} component */
  function classesOf(component) {
    let names = classNames.get(component.constructor);
    if (!names) {
      names = [];
      for (let type = component.constructor; type; type = page.cc.js.getSuper(type)) {
        names.push(page.cc.js.getClassName(type));
      }
      classNames.set(component.constructor, names);
    }
    return names;
  }

  /** @type {(node: any, className: string) => any} */
  const componentOf = (node, className) =>
    node._components.find((/** @type {any} */ each) => each?.enabled && classesOf(each).includes(className));

  /** A scene's own name is the one that it was first saved with, so that of its file is better. */
  function sceneName() {
    const scene = currentScene();
    let name = scene.name;
    page.cc.assetManager?.bundles?.forEach((/** @type {any} */ bundle) => {
      bundle._config?.scenes?.forEach((/** @type {any} */ info) => {
        if (info.uuid === scene.uuid && info.url) name = info.url.replace(/^.*\/|\.\w+$/g, '');
      });
    });
    return String(name ?? '');
  }

  driver.sceneName = sceneName;

  /**
   * Gives what stands for each of the siblings in a node path.
   * @param {{name: string}[]} siblings
   */
  function pathSteps(siblings) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    const places = siblings.map(({ name }) => {
      const place = counts.get(name) ?? 0;
      counts.set(name, place + 1);
      return place;
    });
    return siblings.map(({ name }, index) => {
      const escaped = String(name || 'Node').replace(/[/[\]\\]/g, '\\$&');
      return counts.get(name) === 1 ? escaped : `${escaped}[${places[index]}]`;
    });
  }

  /**
   * Gives the items in drawing order.
   * @returns {Item[]}
   */
  function activeItems() {
    /** @type {Item[]} */
    const items = [];
    /** @param {Pick<Item, 'node' | 'path' | 'opacity' | 'masks'>} parent */
    function addChildren(parent) {
      const steps = pathSteps(parent.node.children);
      for (const [index, node] of parent.node.children.entries()) {
        if (!node.activeInHierarchy) continue;
        const classes = new Set(node._components.flatMap((/** @type {any} */ c) => (c?.enabled ? classesOf(c) : [])));
        const ownOpacity = isCreator3() ? componentOf(node, 'cc.UIOpacity')?.opacity : node.opacity;
        /** @type {Item} */
        const item = {
          node,
          path: `${parent.path}/${steps[index]}`,
          classes,
          corners: [],
          cameraOrder: 0,
          opacity: (parent.opacity * (ownOpacity ?? 255)) / 255,
          masks: parent.masks,
        };
        items.push(item);
        const clips = classes.has('cc.Mask') && !componentOf(node, 'cc.Mask').inverted;
        addChildren(clips ? { ...item, masks: [...item.masks, item] } : item);
      }
    }
    addChildren({ node: currentScene(), path: '', opacity: 1, masks: [] });
    return items;
  }

  /**
   * @typedef {object} Projection It says how one version of the engine takes a node to the canvas.
   * @property {(node: any) => {width: number, height: number, anchorX: number, anchorY: number} | undefined} boxOf
   * @property {(node: any) => any} cameraOf
   * @property {(camera: any) => number} orderOf
   * @property {(node: any, camera: any, x: number, y: number) => {x: number, y: number}} toCanvas
   *   The result is measured from the canvas's bottom left.
   */

  /** @type {(items: Item[]) => Projection} */
  function creator3Projection(items) {
    const cameras = items
      .filter((item) => item.classes.has('cc.Camera'))
      .map((item) => componentOf(item.node, 'cc.Camera'))
      .filter((camera) => !camera.targetTexture)
      .sort((first, second) => first.priority - second.priority);
    return {
      boxOf: (node) => node._uiProps?.uiTransformComp,
      cameraOf: (node) => cameras.find((camera) => camera.visibility & node.layer),
      orderOf: (camera) => camera.priority,
      toCanvas(node, camera, x, y) {
        const world = new page.cc.Vec3(x, y, 0).transformMat4(node.worldMatrix);
        return camera.worldToScreen(world, new page.cc.Vec3());
      },
    };
  }

  /** @returns {Projection} */
  function creator2Projection() {
    const { view, Camera, Vec2 } = page.cc;
    const viewport = view.getViewportRect();
    return {
      boxOf: (node) => node,
      cameraOf: (node) => Camera.findCamera(node),
      // Creator 2 gives a touch to the last node in the tree, whichever camera shows it.
      orderOf: () => 0,
      toCanvas(node, camera, x, y) {
        const point = camera.getWorldToScreenPoint(node.convertToWorldSpaceAR(new Vec2(x, y)));
        return { x: viewport.x + point.x * view.getScaleX(), y: viewport.y + point.y * view.getScaleY() };
      },
    };
  }

  /** @returns {Item[]} */
  function placedItems() {
    const items = activeItems();
    const projection = isCreator3() ? creator3Projection(items) : creator2Projection();
    const { canvas } = page.cc.game;
    const frame = canvas.getBoundingClientRect();
    for (const item of items) {
      const box = projection.boxOf(item.node);
      const camera = box && projection.cameraOf(item.node);
      if (!box || !camera) continue;
      item.cameraOrder = projection.orderOf(camera);
      item.corners = [0, 1, 2, 3].map((corner) => {
        const x = (Number(corner === 1 || corner === 2) - box.anchorX) * box.width;
        const y = (Number(corner >= 2) - box.anchorY) * box.height;
        const point = projection.toCanvas(item.node, camera, x, y);
        return [
          frame.left + (point.x / canvas.width) * frame.width,
          frame.bottom - (point.y / canvas.height) * frame.height,
        ];
      });
    }
    return items;
  }

  /** @type {(item: Item, point: Point) => boolean} */
  function covers(item, [x, y]) {
    if (item.corners.length === 0) return false;
    return [item, ...item.masks].every(({ corners }) => {
      const sides = corners.map(([fromX, fromY], i) => {
        const [toX, toY] = corners[(i + 1) % corners.length];
        return (toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX);
      });
      return sides.every((side) => side > 0) || sides.every((side) => side < 0);
    });
  }

  /**
   * Gives the box that the items and the window share. It has a negative size if there is none.
   * @param {Item[]} items
   */
  function sharedBounds(items) {
    let [left, top, right, bottom] = [0, 0, innerWidth, innerHeight];
    for (const { corners } of items) {
      const xs = corners.map(([x]) => x);
      const ys = corners.map(([, y]) => y);
      [left, right] = [Math.max(left, Math.min(...xs)), Math.min(right, Math.max(...xs))];
      [top, bottom] = [Math.max(top, Math.min(...ys)), Math.min(bottom, Math.max(...ys))];
    }
    return { left, top, width: right - left, height: bottom - top };
  }

  /** @param {Item} item */
  const boundsOf = (item) => sharedBounds([item, ...item.masks]);

  /** @type {(bounds: ReturnType<typeof sharedBounds>, suits: (point: Point) => boolean) => Point | undefined} */
  function findPoint({ left, top, width, height }, suits) {
    if (!(width > 0 && height > 0)) return undefined;
    const shares = [0.5, 0.7, 0.3, 0.9, 0.1, 0.98, 0.02];
    for (const down of shares) {
      for (const across of shares) {
        /** @type {Point} */
        const point = [Math.round(left + width * across), Math.round(top + height * down)];
        if (suits(point)) return point;
      }
    }
    return undefined;
  }

  /** @type {(item: Item, events: string[]) => boolean} */
  const listens = (item, events) => events.some((name) => item.node.hasEventListener(name));

  /** @type {(items: Item[]) => (point: Point) => Item | undefined} Finds the node that takes a touch from the rest. */
  function touchTaker(items) {
    const takers = items.filter((item) => listens(item, touchEvents)).reverse();
    takers.sort((first, second) => second.cameraOrder - first.cameraOrder);
    return (point) => takers.find((item) => covers(item, point));
  }

  /** @type {(item: Item, takerAt: (point: Point) => Item | undefined) => Point | undefined} */
  function pressPoint(item, takerAt) {
    /** @type {(accepts: (taker?: Item) => boolean) => Point | undefined} */
    const where = (accepts) => findPoint(boundsOf(item), (point) => covers(item, point) && accepts(takerAt(point)));
    if (!listens(item, touchEvents)) return where((taker) => !taker || item.path.startsWith(`${taker.path}/`));
    const direct = where((taker) => taker === item);
    // The rows of a list take its touches, and pass them on.
    if (direct || !item.classes.has('cc.ScrollView')) return direct;
    return where((taker) => Boolean(taker?.path.startsWith(`${item.path}/`)));
  }

  /**
   * Tells whether all that listens to the item is a BlockInputEvents.
   * @param {Item} item
   */
  function onlyBlocks({ node }) {
    const blocker = componentOf(node, 'cc.BlockInputEvents');
    const table = (node._eventProcessor?.bubblingTarget ?? node._bubblingListeners)?._callbackTable;
    if (!blocker || !table) return false;
    const listeners = pressEvents.flatMap((name) => table[name]?.callbackInfos ?? []);
    return listeners.every((listener) => !listener || listener.target === blocker);
  }

  /** @type {(item: Item) => 'button' | 'list' | 'listener' | 'picture' | undefined} */
  function roleOf(item) {
    const { node, classes } = item;
    if (classes.has('cc.EditBox')) return undefined;
    if (classes.has('cc.Button') && !componentOf(node, 'cc.Button').interactable) return undefined;
    // One that cannot be seen still takes touches, but makes no menu.
    if (classes.has('cc.Button')) return item.opacity < faintest ? 'listener' : 'button';
    if (classes.has('cc.ScrollView')) return 'list';
    if (listens(item, pressEvents)) return onlyBlocks(item) ? undefined : 'listener';
    // Some games listen to all input, and work out for themselves what was hit.
    return classes.has('cc.Sprite') && /btn|button|start|^play$/i.test(node.name) ? 'picture' : undefined;
  }

  /** @param {Item} item */
  const textOf = ({ node, classes }) => (classes.has('cc.Label') ? String(componentOf(node, 'cc.Label').string) : '');

  /**
   * Gives the first text on a control.
   * @type {(items: Item[], index: number) => string}
   */
  function captionOf(items, index) {
    const below = `${items[index].path}/`;
    for (let i = index; i === index || items[i]?.path.startsWith(below); i++) {
      if (textOf(items[i])) return textOf(items[i]).slice(0, 80);
    }
    return '';
  }

  /** @param {Item} item */
  function describeControl(item) {
    const { node } = item;
    const handlers = componentOf(node, 'cc.Button')?.clickEvents ?? [];
    return {
      path: item.path,
      bounds: boundsOf(item),
      handler: handlers.map((/** @type {any} */ event) => event?.handler).join(),
      image: String(componentOf(node, 'cc.Sprite')?.spriteFrame?.name ?? ''),
      isSideways: Boolean(componentOf(node, 'cc.ScrollView')?.vertical === false),
    };
  }

  /** The result is a View of driver/screens.js. */
  driver.survey = () => {
    if (!driver.hasScene()) return null;
    const items = placedItems();
    const takerAt = touchTaker(items);
    const controls = items.flatMap((item, index) => {
      const role = roleOf(item);
      const point = role && pressPoint(item, takerAt);
      // A picture on a button is pressed with that button.
      if (!point || (role === 'picture' && takerAt(point)?.classes.has('cc.Button'))) return [];
      return { ...describeControl(item), role, point, caption: captionOf(items, index) };
    });
    const shown = items.flatMap((item) => {
      if (item.opacity < faintest || !renderers.some((name) => item.classes.has(name))) return [];
      const { width, height } = item.classes.has('cc.MeshRenderer') ? { width: 0, height: 0 } : boundsOf(item);
      if (!(width >= 0 && height >= 0)) return [];
      const share = (width * height) / (innerWidth * innerHeight);
      return { path: item.path, share, opacity: item.opacity, text: textOf(item).slice(0, 80) };
    });
    return { scene: sceneName(), shown, controls, freePoint: findPoint(sharedBounds([]), (point) => !takerAt(point)) };
  };

  /** @param {string} path It starts at the scene's root, or is the end of such a path. */
  driver.pointOf = (path) => {
    const items = placedItems();
    const takerAt = touchTaker(items);
    // A name with no index means the first sibling that has it.
    const plain = (/** @type {string} */ text) => text.replaceAll('[0]', '');
    const wanted = plain(path.startsWith('/') ? path : `/${path}`);
    const exact = items.filter((item) => plain(item.path) === wanted);
    const named =
      exact.length > 0 || path.startsWith('/') ? exact : items.filter((item) => plain(item.path).endsWith(wanted));
    if (named.length === 0) return { problem: 'no active node has this path' };
    if (named.length > 1) return { problem: `it could be ${named[0].path} or ${named[1].path}` };
    const [item] = named;
    const middle = findPoint(boundsOf(item), (point) => covers(item, point));
    if (!middle) return { problem: 'it is not on the screen' };
    const point = pressPoint(item, takerAt);
    const taker = takerAt(middle);
    if (point || taker?.path.startsWith(`${item.path}/`)) return { point: point ?? middle };
    return { problem: `it is covered by ${taker?.path}` };
  };
})();

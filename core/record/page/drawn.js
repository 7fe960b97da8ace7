// This module gives what a live renderer of Creator 2.4 or 3.x draws, in the forms of the scene format. Nothing here
// changes the game.

/**
 * @param {number} value
 * @param {number} decimals
 * @returns {number} It is 0 for what JSON cannot hold, and never -0.
 */
function toDecimals(value, decimals) {
  return Math.abs(value) < 1e9 ? Number(value.toFixed(decimals)) + 0 : 0;
}

/**
 * @param {number[]} channels They are red, green, blue and alpha, from 0 to 255.
 * @returns {string}
 */
function hexOfChannels(channels) {
  const hex = channels.map((level) =>
    Math.min(Math.max(Math.round(level) || 0, 0), 255)
      .toString(16)
      .padStart(2, '0'),
  );
  return '#' + (hex[3] === 'ff' ? hex.slice(0, 3) : hex).join('');
}

/** @typedef {{x: number, y: number, color: string, across: number}} GraphicsPoint */
/** @typedef {{indices: number[], pointAt: (index: number) => GraphicsPoint}} GraphicsBuffer */

/**
 * @param {any} graphics
 * @returns {GraphicsBuffer[]}
 */
function graphicsBuffersOf(graphics) {
  if (graphics._assembler?._buffers) {
    return graphics._assembler._buffers.map((/** @type {any} */ { meshbuffer, indiceStart }) => {
      const data = meshbuffer._vData;
      const bytes = new Uint8Array(data.buffer, data.byteOffset);
      // Before the soft edge came, a vertex had no fourth number.
      const stride = meshbuffer._vertexBytes / 4;
      return {
        indices: Array.from(meshbuffer._iData.subarray(0, indiceStart)),
        pointAt: (/** @type {number} */ index) => {
          const at = index * stride;
          const color = hexOfChannels(Array.from(bytes.subarray(at * 4 + 8, at * 4 + 12)));
          return { x: data[at], y: data[at + 1], color, across: stride > 3 ? data[at + 3] : 0 };
        },
      };
    });
  }
  if (!graphics._isDrawing || !graphics.model) return [];
  const filled = graphics.impl.getRenderDataList();
  // The model keeps, and draws, each part that it has ever had.
  return graphics.model.subModels.map((/** @type {unknown} */ _, /** @type {number} */ number) => {
    // The first spelling is that of 3.3 and before.
    const { vData: data, iData, indicesStart, indexStart = indicesStart } = filled[number] ?? {};
    return {
      indices: indexStart ? Array.from(iData.subarray(0, indexStart)) : [],
      pointAt: (/** @type {number} */ index) => {
        const [x, y, , red, green, blue, alpha, across] = data.subarray(index * 8, index * 8 + 8);
        return { x, y, color: hexOfChannels([red, green, blue, alpha].map((unit) => unit * 255)), across };
      },
    };
  });
}

/**
 * Cuts a list of triangles wherever all that follow use only later points, which is where a path ends.
 * @param {number[]} indices
 * @returns {{first: number, last: number, indices: number[]}[]}
 */
function pathsAmong(indices) {
  const lowestFrom = [...indices, Infinity];
  for (let i = indices.length - 1; i >= 0; i--) lowestFrom[i] = Math.min(indices[i], lowestFrom[i + 1]);
  const paths = [];
  for (let start = 0, end = 3, last = 0; end <= indices.length; end += 3) {
    last = Math.max(last, indices[end - 3], indices[end - 2], indices[end - 1]);
    if (last >= lowestFrom[end]) continue;
    const first = lowestFrom[start];
    paths.push({ first, last, indices: indices.slice(start, end).map((index) => index - first) });
    start = end;
  }
  return paths;
}

/**
 * @param {GraphicsPoint[]} points
 * @param {number[]} indices
 * @returns {object} It leaves out the indices and the distances where they are the usual ones.
 */
function graphicsShapeOf(points, indices) {
  const isStroke = points.some((point) => point.across !== 0);
  const usualIndex = (/** @type {number} */ i) => (i % 3 === 0 && !isStroke ? 0 : Math.floor(i / 3) + (i % 3));
  const hasUsualOrder = indices.length === 3 * (points.length - 2) && indices.every((at, i) => at === usualIndex(i));
  const hasUsualEdges = !isStroke || points.every((point, i) => point.across === (i % 2 ? -1 : 1));
  const colors = points.map((point) => point.color);
  return {
    ...(colors.every((color) => color === colors[0]) ? { color: colors[0] } : { colors }),
    [isStroke ? 'stroke' : 'fill']: points.flatMap(({ x, y }) => [toDecimals(x, 3), toDecimals(y, 3)]),
    ...(hasUsualOrder ? {} : { indices }),
    ...(hasUsualEdges ? {} : { across: points.map((point) => toDecimals(point.across, 3)) }),
  };
}

/**
 * @param {any} graphics It is a cc.Graphics.
 * @returns {object | null} It is null if nothing is drawn into it.
 */
export function graphicsMeshOf(graphics) {
  const buffers = graphicsBuffersOf(graphics);
  const shapes = buffers.flatMap(({ indices, pointAt }, buffer) =>
    pathsAmong(indices).map((path) => {
      const points = Array.from({ length: path.last - path.first + 1 }, (_, i) => pointAt(path.first + i));
      return { ...graphicsShapeOf(points, path.indices), ...(buffer > 0 ? { buffer } : {}) };
    }),
  );
  if (buffers.length === 0 || (shapes.length === 0 && !graphics._isDrawing)) return null;
  return { shapes, ...(buffers.length > 1 ? { buffers: buffers.length } : {}) };
}

/**
 * @param {any} armature It is a dragonBones.ArmatureDisplay.
 * @returns {{animation: string, time: number, playTimes: number} | null} It is null if it has played nothing.
 */
export function armatureMomentOf(armature) {
  if (armature.isAnimationCached()) {
    const frame = armature._frameCache?.frames.indexOf(armature._curFrame) ?? -1;
    if (frame < 0) return null;
    return {
      animation: armature.animationName,
      time: toDecimals((frame + 0.5) / 60, 5),
      playTimes: armature.playTimes,
    };
  }
  const state = armature.armature()?.animation.lastAnimationState;
  if (!state?.name) return null;
  // The rounds of an endless loop count too, as the armatures inside it do not start again with each.
  const rounds = Math.max(Math.min(state.currentPlayTimes, (state.playTimes || Infinity) - 1), 0);
  // Rounding must not put the time before a key that it has reached.
  const played = Math.max(rounds * state.totalTime + state.currentTime, 0) * (state._animationData?.scale ?? 1);
  const time = Math.ceil(played * 1e5) / 1e5;
  return { animation: state.name, time, playTimes: state.playTimes };
}

/**
 * @param {any} renderer
 * @returns {boolean} It tells whether the engine takes it to have anything to draw.
 */
function isMarkedForDrawing(renderer) {
  const { RenderFlow } = /** @type {any} */ (window).cc;
  return Boolean(renderer._renderFlag ?? renderer.node._renderFlag & RenderFlow.FLAG_RENDER);
}

/**
 * @param {any} node
 * @returns {ArrayLike<number>} This is its world matrix, column by column.
 */
function worldNumbersOf(node) {
  const { Mat4 } = /** @type {any} */ (window).cc;
  return node._worldMatrix?.m ?? Mat4.toArray([], node.worldMatrix);
}

/**
 * @param {any} system It is a cc.ParticleSystem of 2.4, or a cc.ParticleSystem2D.
 * @returns {object | null}
 */
export function particleMomentOf(system) {
  const simulator = system._simulator;
  if (!simulator) return null;
  if (!isMarkedForDrawing(system)) return { emitting: false };
  if (!simulator.active && simulator.particles.length === 0) return { waiting: true };
  const world = worldNumbersOf(system.node);
  const emitter = [{ x: world[12], y: world[13] }, system.node.position][system.positionType];
  const particles = simulator.particles.map(
    (/** @type {any} */ { pos, startPos, size, rotation, color, timeToLive }) => [
      toDecimals(pos.x + (emitter ? startPos.x - emitter.x : 0), 2),
      toDecimals(pos.y + (emitter ? startPos.y - emitter.y : 0), 2),
      toDecimals(Math.max(size, 0), 2),
      toDecimals(rotation % 360, 1),
      hexOfChannels([color.r, color.g, color.b, color.a]),
      toDecimals(Math.max(timeToLive, 0), 2),
    ],
  );
  return {
    time: toDecimals(Math.max(simulator.elapsed, 0), 3),
    ...(simulator.active ? {} : { emitting: false }),
    ...(particles.length > 0 ? { particles } : {}),
  };
}

/**
 * @param {any} streak
 * @returns {{x: number, y: number, v: number}[]} They are in the world, two for each rung.
 */
function streakCornersOf(streak) {
  const flexible = streak._assembler?._renderData?._flexBuffer;
  if (flexible) {
    const data = flexible.vData;
    const length = flexible.usedIndices > 0 ? flexible.usedVertices : 0;
    return Array.from({ length }, (_, i) => ({ x: data[i * 5], y: data[i * 5 + 1], v: data[i * 5 + 3] }));
  }
  const { data, vertexCount, indicesCount, indexCount = indicesCount } = streak.renderData ?? {};
  return indexCount > 0 ? data.slice(0, vertexCount) : [];
}

/**
 * @param {any} streak It is a cc.MotionStreak.
 * @returns {object}
 */
export function streakMomentOf(streak) {
  const corners = isMarkedForDrawing(streak) ? streakCornersOf(streak) : [];
  const m = worldNumbersOf(streak.node);
  const area = m[0] * m[5] - m[1] * m[4];
  const inNode = (/** @type {{x: number, y: number}} */ { x, y }) => [
    toDecimals(((x - m[12]) * m[5] - (y - m[13]) * m[4]) / area, 2),
    toDecimals(((y - m[13]) * m[0] - (x - m[12]) * m[1]) / area, 2),
  ];
  const trail = [];
  for (let i = 0; i + 1 < corners.length; i += 2)
    trail.push([
      ...inNode(corners[i]),
      ...inNode(corners[i + 1]),
      toDecimals(Math.min(Math.max(corners[i].v, 0), 1), 3),
    ]);
  const { r, g, b, a } = streak._color;
  const color = hexOfChannels([r, g, b, a]);
  return { ...(color === '#ffffff' ? {} : { color }), trail };
}

/**
 * @param {any} renderer
 * @returns {number | null} It says which of Creator 3's buffers holds its vertices, from 0.
 *   It is null if none does.
 */
export function vertexBufferOf(renderer) {
  return renderer.renderData?.chunk?.bufferId ?? null;
}

/**
 * Spine in WebAssembly may give a list as a vector.
 * @param {any} list
 * @returns {any[]}
 */
function spineItemsOf(list) {
  return typeof list.size === 'function'
    ? Array.from({ length: list.size() }, (_, i) => list.get(i))
    : Array.from(list);
}

/** @typedef {{animation: string, time: number, loop?: boolean, timeScale?: number}} SkeletonTrack */
/** @typedef {Record<string, Record<string, string | number | number[]>>} NamedParts */
/** @typedef {{slots: NamedParts, bones: NamedParts, drawOrder: string[]}} SkeletonPose */

/**
 * @param {any} state It is the skeleton's AnimationState.
 * @param {any} data It is the skeleton's SkeletonData.
 * @returns {SkeletonTrack[]}
 */
function skeletonTracksOf(state, data) {
  // An empty animation, which only mixes another out, is in no file.
  const entries = spineItemsOf(state.tracks).filter((entry) => entry && data.findAnimation(entry.animation.name));
  return entries.map(({ animation: { name, duration }, trackTime, loop, timeScale }) => ({
    animation: name,
    time: toDecimals(Math.max(loop ? trackTime % duration : Math.min(trackTime, duration + 1e-5), 0), 5),
    ...(loop ? { loop: true } : {}),
    ...(timeScale === 1 ? {} : { timeScale: toDecimals(timeScale, 4) }),
  }));
}

/**
 * @param {any} skeleton It is a Skeleton of Spine.
 * @returns {SkeletonPose}
 */
function skeletonPoseOf(skeleton) {
  const hex = (/** @type {any} */ { r, g, b }, alpha = 1) => hexOfChannels([r, g, b, alpha].map((unit) => unit * 255));
  const slots = spineItemsOf(skeleton.slots).map((slot) => [
    slot.data.name,
    {
      attachment: slot.getAttachment()?.name ?? '',
      color: hex(slot.color, slot.color.a),
      dark: slot.darkColor ? hex(slot.darkColor) : '#000000',
      deform: spineItemsOf(slot.deform ?? []).map((number) => toDecimals(number, 2)),
    },
  ]);
  const bones = spineItemsOf(skeleton.bones).map((bone) => {
    const { x, y, rotation, scaleX, scaleY, shearX, shearY } = bone;
    return [bone.data.name, { x, y, rotation, scaleX, scaleY, shearX, shearY }];
  });
  const drawOrder = spineItemsOf(skeleton.drawOrder).map((slot) => slot.data.name);
  return { slots: Object.fromEntries(slots), bones: Object.fromEntries(bones), drawOrder };
}

/**
 * Plays the tracks on a skeleton of our own, which has no history and which no script has touched.
 * @param {any} component
 * @param {string | undefined} skin
 * @param {SkeletonTrack[]} tracks
 * @returns {SkeletonPose}
 */
function skeletonPoseGivenBy(component, skin, tracks) {
  const data = component._skeleton.data;
  const instance = component._instance ? new component._instance.constructor() : null;
  const skeleton = instance ? instance.initSkeleton(data) : new component._skeleton.constructor(data);
  const state = instance ? instance.getAnimationState() : new component._state.constructor(component._state.data);
  if (skin) skeleton.setSkinByName(skin);
  skeleton.setToSetupPose();
  tracks.forEach(({ animation, time, loop }, number) => {
    (instance ?? state).setAnimation(number, animation, Boolean(loop)).trackTime = time;
  });
  if (instance) instance.updateAnimation(0);
  else state.apply(skeleton);
  const pose = skeletonPoseOf(skeleton);
  instance?.destroy?.();
  return pose;
}

/**
 * @param {string} key
 * @param {any} value It is a name, a colour, a number or a list of lengths.
 * @param {any} other
 * @returns {boolean} It tells whether they differ by enough to be seen.
 */
function differsVisibly(key, value, other) {
  if (typeof value === 'string') return value !== other;
  if (Array.isArray(value))
    return value.length !== other.length || value.some((length, i) => differsVisibly(key, length, other[i]));
  const gap = Math.abs(value - other);
  const distance = key === 'rotation' ? Math.min(gap % 360, 360 - (gap % 360)) : gap;
  return distance > (key.startsWith('scale') ? 0.001 : 0.03);
}

/**
 * @param {NamedParts} live
 * @param {NamedParts} given
 * @returns {NamedParts | undefined} These are the live values that differ.
 */
function departuresAmong(live, given) {
  const parts = Object.entries(live).map(([name, values]) => {
    const differing = Object.entries(values)
      .filter(([key, value]) => differsVisibly(key, value, given[name][key]))
      .map(([key, value]) => [key, typeof value === 'number' ? toDecimals(value, 3) : value]);
    return { name, differing };
  });
  const changed = parts.filter(({ differing }) => differing.length > 0);
  if (changed.length === 0) return undefined;
  return Object.fromEntries(changed.map(({ name, differing }) => [name, Object.fromEntries(differing)]));
}

/**
 * @param {any} component It is an sp.Skeleton.
 * @returns {object | null} It is null if it has no data.
 */
export function skeletonMomentOf(component) {
  const skeleton = component._skeleton;
  if (!skeleton) return null;
  const worn = skeleton.skin?.name;
  // A skin that a script has put together is in no file, so its attachments are named slot by slot.
  const skin = worn && skeleton.data.findSkin(worn) ? worn : undefined;
  const savedSkin = component.defaultSkin || 'default';
  const wearing = (skin ?? 'default') === 'default' && savedSkin === 'default' ? {} : { skin: skin ?? 'default' };
  if (component.isAnimationCached()) {
    const cache = component._animCache ?? component._frameCache;
    const frame = cache?.frames.indexOf(component._curFrame) ?? -1;
    // The time is the middle of the frame, which no rounding can move into another.
    const track = { animation: cache?._animationName, time: toDecimals((frame + 0.5) / 60, 4) };
    const tracks = frame < 0 ? [] : [{ ...track, ...(component._playTimes === 0 ? { loop: true } : {}) }];
    return { tracks, ...wearing, cached: true };
  }
  if (!component._state) return { tracks: [], ...wearing };
  const tracks = skeletonTracksOf(component._state, skeleton.data);
  const live = skeletonPoseOf(skeleton);
  const given = skeletonPoseGivenBy(component, skin, tracks);
  const slots = departuresAmong(live.slots, given.slots);
  const bones = departuresAmong(live.bones, given.bones);
  const isReordered = live.drawOrder.some((name, place) => name !== given.drawOrder[place]);
  return {
    tracks,
    ...wearing,
    ...(slots && { slots }),
    ...(bones && { bones }),
    ...(isReordered && { drawOrder: live.drawOrder }),
  };
}

// Describes the sprite frames, textures and materials that the live tree uses.
import { contextOfGame, dynamicAtlas, isCreator3 } from './capture_engine.js';

/** @typedef {import('./capture_engine.js').Live} Live */

const blendFactors3 = ['ZERO', 'ONE', 'SRC_ALPHA', 'DST_ALPHA', 'ONE_MINUS_SRC_ALPHA', 'ONE_MINUS_DST_ALPHA'].concat([
  'SRC_COLOR',
  'DST_COLOR',
  'ONE_MINUS_SRC_COLOR',
  'ONE_MINUS_DST_COLOR',
]);

/** @param {Live} material It is one of Creator 3. */
export function blendOf(material) {
  const { blend, blendSrc, blendDst } = material?.passes[0]?.blendState.targets[0] ?? {};
  return blend ? `${blendFactors3[blendSrc] ?? 'ONE'},${blendFactors3[blendDst] ?? 'ZERO'}` : 'ONE,ZERO';
}

/**
 * Gives the bytes that the GPU has, which a script may have uploaded from anywhere. It gives nothing if they are
 * compressed.
 * @param {Live} texture
 */
function bytesOf(texture) {
  const gl = contextOfGame();
  const name = isCreator3() ? texture.getGFXTexture?.()?.gpuTexture?.glTexture : texture._texture?._glID;
  if (!gl || !name) return undefined;
  const bound = gl.getParameter(gl.FRAMEBUFFER_BINDING);
  const target = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, target);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, name, 0);
  const isReadable = gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE;
  const bytes = new Uint8Array(texture.width * texture.height * 4);
  if (isReadable) gl.readPixels(0, 0, texture.width, texture.height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  gl.bindFramebuffer(gl.FRAMEBUFFER, bound);
  gl.deleteFramebuffer(target);
  return isReadable ? new Uint8ClampedArray(bytes.buffer) : undefined;
}

/**
 * @param {Live} texture
 * @returns {string | undefined} It is a PNG in base64, if the page can still reach the pixels.
 */
function pixelsOf(texture) {
  const { width, height } = texture;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d');
  if (!context || !(width > 0 && height > 0)) return undefined;
  // The GPU has a premultiplied image with other colours than its file.
  const bytes = texture._premultiplyAlpha ? undefined : bytesOf(texture);
  try {
    if (bytes) context.putImageData(new ImageData(bytes, width, height), 0, 0);
    else context.drawImage(texture.image?.data ?? texture.getHtmlElementObj(), 0, 0);
    return canvas.toDataURL().split(',')[1];
  } catch {
    // The image is compressed, has been released, or comes from another origin.
    return undefined;
  }
}

/**
 * @param {string} address
 * @returns {string | undefined} It is the file in base64. The request waits, so that the game stays in its frame.
 */
function fileAt(address) {
  try {
    const request = new XMLHttpRequest();
    request.open('GET', address, false);
    request.overrideMimeType('text/plain; charset=x-user-defined');
    request.send();
    const bytes = Array.from(request.responseText, (character) => String.fromCharCode(character.charCodeAt(0) & 0xff));
    return request.status === 200 ? btoa(bytes.join('')) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Gives a number, a vector or a colour as a list of numbers. Anything else gives nothing.
 * @param {any} value
 */
function uniformOf(value) {
  if (typeof value === 'number' || typeof value === 'boolean') return [+value];
  return typeof value?.[0] === 'number' ? Array.from(value) : undefined;
}

/**
 * Gives the numbers that the shader reads, whichever way a script or a clip has set them.
 * @param {Live} pass It is one of Creator 3.
 */
function uniformsOf(pass) {
  // The engine numbers its types by kind, and within a kind by width. The only matrix that an effect may have is mat4.
  const [firstFloat, firstMatrix] = [13, 17];
  /** @type {Record<string, number[]>} */
  const uniforms = {};
  for (const { binding, members } of pass.shaderInfo?.blocks ?? []) {
    const floats = pass.blocks?.[binding];
    let offset = 0;
    for (const { name, type, count } of floats ? members : []) {
      const length = (type < firstMatrix ? ((type - 1) % 4) + 1 : 16) * count;
      const numbers = type < firstFloat ? new Int32Array(floats.buffer, floats.byteOffset, floats.length) : floats;
      uniforms[name] = Array.from(numbers.subarray(offset, (offset += length)), (number) => number || 0);
    }
  }
  return uniforms;
}

export class LiveAssets {
  /** @type {Record<string, object>} */
  frames = {};
  /** @type {{png?: string}[]} */
  textures = [];
  /** @type {Record<string, object>} */
  materials = {};
  /** @type {Record<string, string | undefined>} */
  fontFiles = {};
  /** @type {Map<Live, string>} */
  keys = new Map();
  /** @type {Map<Live, number>} */
  textureNumbers = new Map();
  /** @type {Live[]} */
  atlasPages = (dynamicAtlas()?._atlases ?? []).map((/** @type {Live} */ atlas) => atlas._texture);

  /** @param {Set<string>} projectUuids It has the first eight characters of each uuid in the project. */
  constructor(projectUuids) {
    this.projectUuids = projectUuids;
  }

  /** @param {Live} asset */
  isInProject(asset) {
    return this.projectUuids.has(`${asset?._uuid}`.slice(0, 8));
  }

  /**
   * @param {Live} texture
   * @param {boolean} needsPixels
   */
  texture(texture, needsPixels) {
    let number = this.textureNumbers.get(texture);
    if (number === undefined) {
      const [nearest, repeat] = isCreator3() ? [1, 0] : [9728, 10497];
      const described = {
        uuid: this.isInProject(texture) ? texture._uuid : undefined,
        size: [texture.width, texture.height],
        nearest: texture._magFilter === nearest,
        repeats: texture._wrapS === repeat,
        premultiplied: !!texture._premultiplyAlpha,
        png: undefined,
      };
      this.textureNumbers.set(texture, (number = this.textures.push(described) - 1));
    }
    if (needsPixels && !this.isInProject(texture)) this.textures[number].png ??= pixelsOf(texture);
    return number;
  }

  /**
   * Gives the page of the dynamic atlas that a frame is on, from 1, or else 0.
   * @param {Live} frame
   */
  atlasPageOf(frame) {
    if (!frame?._original) return 0;
    if (!this.atlasPages.includes(frame._texture)) this.atlasPages.push(frame._texture);
    return this.atlasPages.indexOf(frame._texture) + 1;
  }

  /**
   * @param {Live} frame
   * @returns {string | undefined} This is its uuid, or a key that stands for one.
   */
  frame(frame) {
    const texture = frame._original?._texture ?? frame._texture;
    if (!texture || !frame._rect) return undefined;
    if (this.keys.has(frame)) return this.keys.get(frame);
    // A downloaded image has its address as its uuid, which must not be stored.
    const isAsset = /^[0-9a-f-]{36}(@\w+)?$/.test(frame._uuid) && !(frame._uuid in this.frames);
    const key = isAsset ? frame._uuid : `made:${this.keys.size}`;
    const { x, y, width, height } = frame._rect;
    const sourceSize = frame._originalSize ?? frame._rect;
    this.keys.set(frame, key);
    this.frames[key] = {
      texture: this.texture(texture, !isAsset || !this.isInProject(frame)),
      rect: [frame._original?._x ?? x, frame._original?._y ?? y, width, height],
      rotated: !!frame._rotated,
      offset: [frame._offset?.x ?? 0, frame._offset?.y ?? 0],
      sourceSize: [sourceSize.width, sourceSize.height],
      insets: [frame.insetLeft, frame.insetTop, frame.insetRight, frame.insetBottom],
      flipped: [!!(frame._isFlipUVX ?? frame._flipX), !!(frame._isFlipUVY ?? frame._flipY)],
      atlasPage: this.atlasPageOf(frame),
    };
    return key;
  }

  /**
   * @param {Live} asset It is anything but a sprite frame.
   * @returns {string} This is its uuid, or a key that stands for one.
   *   A download has its address there, which is not stored.
   */
  other(asset) {
    const key = this.keys.get(asset) ?? (/^[0-9a-f-]{36}/.test(asset._uuid) ? asset._uuid : `made:${this.keys.size}`);
    const isNewFont = !this.keys.has(asset) && /\.[ot]tf$/.test(asset._native) && !this.isInProject(asset);
    if (isNewFont) this.fontFiles[key] = fileAt(asset.nativeUrl);
    this.keys.set(asset, key);
    return key;
  }

  /**
   * Gives a key for the whole of a texture, as if a frame showed it.
   * @param {Live} texture
   */
  wholeFrame(texture) {
    return this.frame({ _texture: texture, _rect: { x: 0, y: 0, width: texture?.width, height: texture?.height } });
  }

  /**
   * @param {Live} identity Renderers that have the same one can share a draw call.
   * @param {object} described
   */
  madeMaterial(identity, described) {
    const key = this.keys.get(identity) ?? `made:${this.keys.size}`;
    this.keys.set(identity, key);
    this.materials[key] = described;
    return key;
  }

  /**
   * @param {Live} material It is one of Creator 3.
   * @returns {{technique: number, passes: object[]}} Each pass is at its place in the technique.
   */
  effectValuesOf(material) {
    const passes = [];
    for (const [index, pass] of (material.passes ?? []).entries()) {
      const properties = Object.entries({ ...material.parent?._props?.[index], ...material._props?.[index] });
      const textures = properties.filter(([, value]) => value?.getGFXTexture);
      passes[pass.passIndex ?? index] = {
        // The engine adds macros of its own.
        defines: Object.fromEntries(Object.entries(pass.defines ?? {}).filter(([name]) => !name.startsWith('CC_'))),
        uniforms: uniformsOf(pass),
        images: Object.fromEntries(textures.map(([name, value]) => [name, { texture: this.texture(value, true) }])),
      };
    }
    return { technique: material.technique, passes };
  }

  /**
   * A skeleton, a particle system and a Graphics make copies of their material by themselves.
   * @param {Live} renderer It is one of these, with a custom material.
   */
  materialOfCopies(renderer) {
    const shared = renderer._customMaterial;
    const source = [shared, shared.effectAsset].find((asset) => this.isInProject(asset));
    if (!source) return shared._uuid;
    const used = Object.values(renderer._materialCache ?? {})[0] ?? renderer.getRenderMaterial?.(0) ?? shared;
    const values = this.effectValuesOf(used.effectAsset === shared.effectAsset ? used : shared);
    return this.madeMaterial(renderer, { uuid: source._uuid, ...values });
  }

  /**
   * Creator 3 tells materials apart as objects, so a copy is another material even if it says the same.
   * @param {Live} renderer
   * @returns {string | undefined}
   */
  material3(renderer) {
    const used = renderer.getRenderMaterial?.(0) ?? renderer._customMaterial;
    if (!used) return undefined;
    const shared = used.parent ?? used;
    const isBuiltIn = [shared.name, shared._uuid].some((name) => /^(ui|default)-/.test(name));
    const isCopiedToBlend = !renderer._customMaterial && blendOf(used) !== 'SRC_ALPHA,ONE_MINUS_SRC_ALPHA';
    if (isBuiltIn && (!used.parent || isCopiedToBlend)) return renderer._customMaterial?._uuid;
    if (!used.parent && this.isInProject(used))
      return this.madeMaterial(used, { uuid: used._uuid, ...this.effectValuesOf(used) });
    return this.madeMaterial(used, {
      uuid: [shared, shared.effectAsset].find((asset) => this.isInProject(asset))?._uuid,
      ...this.effectValuesOf(used),
      grey: isBuiltIn && /gray/.test(shared.name + shared._uuid),
      isCopy: true,
      blend: blendOf(used),
    });
  }

  /**
   * Creator 2 gives each renderer a variant of its material, and tells those apart by the values that they hold.
   * @param {Live} renderer
   * @returns {string | undefined}
   */
  material2(renderer) {
    const variant = renderer._materials?.[0];
    const shared = variant?._material ?? variant;
    if (!shared) return undefined;
    const pass = variant._effect?._passes?.[0];
    const values = Object.entries(pass?._properties ?? {}).flatMap(([name, property]) => {
      const numbers = uniformOf(/** @type {Live} */ (property).value);
      return numbers ? [[name, numbers]] : [];
    });
    if (!this.isInProject(shared) || values.length === 0) return shared._uuid;
    return this.madeMaterial(variant, { uuid: shared._uuid, values: Object.fromEntries(values) });
  }
}

import { all, clamp, isPlainKey, one } from './page.js';

/** @typedef {{x: number, y: number}} Point It is in the picture's pixels, from its top left. */
/** @typedef {[x: number, y: number, width: number, height: number]} Box */

const largestZoom = 32;

/**
 * @param {HTMLElement} element
 * @param {string} name
 */
export function styleNumber(element, name) {
  return Number(element.style.getPropertyValue(name));
}

/** Zooms and pans all the stages of a viewer together. See zoom.css. */
export class Zoom {
  /** One pixel of the picture takes this many screen pixels. It is 0 while the picture fits. */
  level = 0;
  /** The pointer has panned since it went down, so its click means nothing. */
  hasPanned = false;

  /** @param {HTMLElement} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.width = styleNumber(viewer, '--width');
    this.height = styleNumber(viewer, '--height');
    /** Zooming in goes to this point. */
    this.centre = { x: this.width / 2, y: this.height / 2 };
    one('[data-zoom=in]', viewer).onclick = () => this.zoomIn();
    one('[data-zoom=out]', viewer).onclick = () => this.zoomOut();
    one('[data-zoom=fit]', viewer).onclick = () => this.show(0);
    for (const stage of all('.stage', viewer)) {
      Object.assign(stage, { tabIndex: 0, role: 'group', ariaLabel: 'Picture. Plus and minus zoom, and arrows pan.' });
      stage.addEventListener('keydown', (event) => this.onKey(event));
      stage.addEventListener('pointerdown', (event) => this.startPan(stage, event));
      stage.addEventListener('dragstart', (event) => event.preventDefault());
    }
  }

  /** Gives the first stage that is shown. */
  get stage() {
    return all('.stage', this.viewer).find((stage) => stage.offsetParent) ?? this.viewer;
  }

  /**
   * Gives the level at which a box just fits.
   * @param {number} width
   * @param {number} height
   */
  levelFor(width, height) {
    return Math.min(this.stage.clientWidth / width, this.stage.clientHeight / height);
  }

  /**
   * @param {number} level
   * @param {Point} [centre]
   */
  show(level, centre = this.centre) {
    this.level = level;
    this.centre = { x: clamp(centre.x, 0, this.width), y: clamp(centre.y, 0, this.height) };
    this.viewer.classList.toggle('zoomed', level > 0);
    for (const [name, value] of Object.entries({ zoom: level, ...this.centre }))
      this.viewer.style.setProperty(`--${name}`, level > 0 ? String(value) : '');
    one('[data-zoom=fit]', this.viewer).textContent = level > 0 ? `${Math.round(level * 100)}%` : 'Fit';
  }

  /**
   * Shows the picture at the nearest power of two below a level, or whole if that is no larger.
   * @param {number} level
   * @param {Point} [centre]
   */
  showAtMost(level, centre) {
    const power = Math.min(2 ** Math.floor(Math.log2(level)), largestZoom);
    this.show(power > this.levelFor(this.width, this.height) ? power : 0, centre);
  }

  zoomIn() {
    this.showAtMost(this.level > 0 ? 2 * this.level : 3 * this.levelFor(this.width, this.height));
  }

  zoomOut() {
    this.showAtMost(this.level / 2);
  }

  /** @param {Box} box */
  goTo([x, y, width, height]) {
    const margin = 16;
    this.showAtMost(this.levelFor(width + 2 * margin, height + 2 * margin), { x: x + width / 2, y: y + height / 2 });
  }

  /**
   * @param {MouseEvent} event
   * @param {Element} [onSheet]
   * @returns {Point}
   */
  pointAt(event, onSheet = one('.sheet', this.stage)) {
    const sheet = onSheet.getBoundingClientRect();
    const scale = this.width / sheet.width;
    return { x: (event.clientX - sheet.left) * scale, y: (event.clientY - sheet.top) * scale };
  }

  /**
   * @param {number} right It is in screen pixels.
   * @param {number} down
   */
  pan(right, down) {
    this.show(this.level, { x: this.centre.x + right / this.level, y: this.centre.y + down / this.level });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const stride = 60;
    /** @type {Record<string, [number, number]>} */
    const moves = { ArrowLeft: [-stride, 0], ArrowRight: [stride, 0], ArrowUp: [0, -stride], ArrowDown: [0, stride] };
    // Many keyboards need Shift for the plus sign.
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === '+' || event.key === '=') this.zoomIn();
    else if (event.key === '-') this.zoomOut();
    else if (event.key === '0') this.show(0);
    else if (event.key in moves && this.level > 0 && isPlainKey(event)) this.pan(...moves[event.key]);
    else return;
    event.preventDefault();
  }

  /**
   * @param {HTMLElement} stage
   * @param {PointerEvent} start
   */
  startPan(stage, start) {
    this.hasPanned = false;
    if (this.level === 0) return;
    const slack = 4;
    let last = start;
    followDrag(stage, start, (event) => {
      this.hasPanned ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > slack;
      if (!this.hasPanned) return;
      this.pan(last.clientX - event.clientX, last.clientY - event.clientY);
      last = event;
    });
  }
}

/**
 * Calls `onMove` until the pointer that went down comes up.
 * @param {HTMLElement} element
 * @param {PointerEvent} start
 * @param {(event: PointerEvent) => void} onMove
 */
export function followDrag(element, start, onMove) {
  if (start.button !== 0) return;
  const drag = new AbortController();
  element.setPointerCapture(start.pointerId);
  element.addEventListener('pointermove', onMove, { signal: drag.signal });
  for (const end of ['pointerup', 'pointercancel'])
    element.addEventListener(end, () => drag.abort(), { signal: drag.signal });
}

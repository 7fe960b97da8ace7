// Gives the game's canvas the whole window and exact pixels, and lets the driver skip the painting of a frame.
'use strict';

(() => {
  const driver = /** @type {any} */ (globalThis).__quadshotDriver;

  // A web-desktop page and the editor's preview put the game in a box of their own size, below a header.
  const box = '#GameDiv:not([cc_exact_fit_screen="true"])';
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    body:has(${box}) { margin: 0 !important; padding: 0 !important; overflow: hidden !important }
    body:has(${box}) > :is(.header, .footer, .toolbar) { display: none !important }
    ${box} {
      position: fixed !important; inset: 0 auto auto 0 !important; width: 100vw !important; height: 100vh !important;
      margin: 0 !important; border: 0 !important; border-radius: 0 !important;
    }`);
  document.adoptedStyleSheets = [sheet];

  const canvas = HTMLCanvasElement.prototype;
  canvas.getContext = new Proxy(canvas.getContext, {
    apply(real, self, [kind, options]) {
      const exact = { ...options, antialias: false, preserveDrawingBuffer: true };
      return Reflect.apply(real, self, [kind, String(kind).includes('webgl') ? exact : options]);
    },
  });

  driver.paints = true;
  driver.drawCount = 0;
  /** @type {WeakSet<object>} What is drawn into a texture may be shown later, so that is never skipped. */
  const drawingOffScreen = new WeakSet();

  for (const gl of /** @type {any[]} */ ([WebGLRenderingContext.prototype, WebGL2RenderingContext.prototype])) {
    const { bindFramebuffer } = gl;
    gl.bindFramebuffer = function (/** @type {number} */ target, /** @type {object | null} */ framebuffer) {
      if (target !== this.READ_FRAMEBUFFER) drawingOffScreen[framebuffer ? 'add' : 'delete'](this);
      bindFramebuffer.call(this, target, framebuffer);
    };
    for (const name of ['clear', 'drawArrays', 'drawArraysInstanced', 'drawElements', 'drawElementsInstanced']) {
      const real = gl[name];
      if (!real) continue;
      gl[name] = function (/** @type {unknown[]} */ ...given) {
        if (name !== 'clear') driver.drawCount++;
        if (driver.paints || drawingOffScreen.has(this)) real.apply(this, given);
      };
    }
  }
})();

import { all, one } from './page.js';

/** The last frame stays for this long before a film starts again. */
const holdSeconds = 0.7;
const lessMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** Plays the two versions of a scene in step, while they are on the screen. */
export class FilmPlayer {
  /** @param {HTMLElement} film */
  constructor(film) {
    const numbers = (list = '') => list.split(',').map(Number);
    this.film = film;
    this.fps = Number(film.dataset.fps);
    this.frames = numbers(film.dataset.frames);
    this.differing = new Set(numbers(film.dataset.differing));
    this.button = one('.play', film);
    this.slider = /** @type {HTMLInputElement} */ (one('input', film));
    this.isPlaying = false;
    this.isInView = false;
    this.request = 0;

    this.slider.max = String(this.frames.length - 1);
    this.slider.oninput = () => {
      this.play(false);
      this.show(this.slider.valueAsNumber);
    };
    this.button.onclick = () => this.play(!this.isPlaying);
    lessMotion.addEventListener('change', () => this.play(this.isPlaying && !lessMotion.matches));
    new IntersectionObserver((entries) => {
      for (const entry of entries) this.isInView = entry.isIntersecting;
      this.play(this.isPlaying);
    }).observe(film);

    this.show(lessMotion.matches ? this.indexAt(Number(film.dataset.mostChanged)) : 0);
    this.play(!lessMotion.matches);
  }

  /** @param {number} frame */
  indexAt(frame) {
    return Math.max(0, this.frames.filter((each) => each <= frame).length - 1);
  }

  /** @param {number} index */
  show(index) {
    const frame = this.frames[index];
    for (const stage of all('.stage', this.film)) {
      // A version has no picture of its own for a frame in which it stands still.
      const images = all('img', stage);
      const shown = images.filter((image) => Number(image.dataset.frame) <= frame).pop();
      for (const image of images) image.hidden = image !== shown;
    }
    const words = `frame ${frame}, ${this.differing.has(frame) ? 'differs' : 'the same'}`;
    this.slider.valueAsNumber = index;
    this.slider.ariaValueText = words;
    one('.position', this.film).textContent = words;
  }

  /** @param {boolean} isPlaying */
  play(isPlaying) {
    this.isPlaying = isPlaying;
    this.button.textContent = isPlaying ? 'Pause' : 'Play';
    cancelAnimationFrame(this.request);
    if (!isPlaying || !this.isInView) return;

    const first = this.frames[0];
    const length = this.frames[this.frames.length - 1] - first + holdSeconds * this.fps;
    const offset = this.frames[this.slider.valueAsNumber] - first;
    const start = performance.now();
    const advance = () => {
      const index = this.indexAt(first + ((offset + ((performance.now() - start) / 1000) * this.fps) % length));
      if (index !== this.slider.valueAsNumber) this.show(index);
      this.request = requestAnimationFrame(advance);
    };
    advance();
  }
}

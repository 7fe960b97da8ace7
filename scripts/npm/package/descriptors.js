// Tracks what the program has open. A descriptor that it did not open itself is one that the process inherited.
'use strict';

const fs = require('node:fs');
const { codeOf } = require('./errors.js');

/**
 * @typedef {object} Open
 * @property {number} file This is Node's descriptor, or -1.
 * @property {number | null} position Node cannot seek, so this is kept here. It is null for a stream.
 * @property {number} [passed] A file is a stream until its first seek, and this counts its bytes until then.
 * @property {Buffer[]} [entries] These are what is left of a folder's listing.
 * @property {() => void} [close]
 */

/** This is above every descriptor that a process inherits. */
const firstOwn = 1 << 20;

/** @param {number} milliseconds */
function sleep(milliseconds) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)), 0, 0, milliseconds);
}

/**
 * Another program, such as npm, may have made an inherited pipe non-blocking.
 * @param {() => number} transfer
 */
function blocking(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) === 'EOF') return 0; // This is how a pipe ends on Windows.
      if (codeOf(error) !== 'EAGAIN') throw error;
      sleep(1);
    }
  }
}

class Descriptors {
  /** @type {Map<number, Open>} */
  #open = new Map();
  #next = firstOwn;

  /** @param {Open} open */
  add(open) {
    this.#open.set(this.#next, open);
    return this.#next++;
  }

  /**
   * @param {number} descriptor
   * @returns {Open}
   */
  get(descriptor) {
    return this.#open.get(descriptor) ?? { file: descriptor, position: null };
  }

  /** @param {number} descriptor */
  close(descriptor) {
    const open = this.get(descriptor);
    this.#open.delete(descriptor);
    open.close?.();
  }

  /**
   * @param {(file: number, bytes: Buffer, start: number, size: number, position: number | null) => number} transfer
   * @param {number} descriptor
   * @param {Buffer} bytes
   */
  transfer(transfer, descriptor, bytes) {
    const open = this.get(descriptor);
    const count = blocking(() => transfer(open.file, bytes, 0, bytes.length, open.position));
    if (open.position !== null) open.position += count;
    if (open.passed !== undefined) open.passed += count;
    return count;
  }

  /**
   * @param {number} descriptor
   * @param {number} offset
   * @param {number} whence The offset counts from the start (0), the position (1) or the end (2).
   */
  seek(descriptor, offset, whence) {
    const open = this.get(descriptor);
    const start = open.position ?? open.passed;
    if (start === undefined) return 'ESPIPE';
    const status = open.position === null || whence === 2 ? fs.fstatSync(open.file) : undefined;
    if (status && !status.isFile()) return 'ESPIPE';
    const position = offset + (whence === 0 ? 0 : whence === 1 ? start : (status?.size ?? 0));
    if (!(position >= 0 && Number.isSafeInteger(position))) return 'EINVAL';
    open.position = position;
    return position;
  }
}

module.exports = { Descriptors, sleep };

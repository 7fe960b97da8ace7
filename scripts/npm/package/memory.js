'use strict';

/** This is the program's memory. A view of it is valid only until it grows, so a caller keeps none. */
class Memory {
  /** @type {WebAssembly.Memory | undefined} It is set once the program is instantiated. */
  exported;
  /** @type {Uint8Array} */
  #reply = new Uint8Array();
  #whole = new Uint8Array();
  #words = new DataView(new ArrayBuffer(0));

  /** Each call into JavaScript needs these two views, so they are kept until growth empties them. */
  #refresh() {
    if (this.#whole.length > 0) return;
    const { buffer } = /** @type {WebAssembly.Memory} */ (this.exported);
    this.#whole = new Uint8Array(buffer);
    this.#words = new DataView(buffer);
  }

  /**
   * Addresses and sizes above 2 GB arrive as negative numbers.
   * @param {number} address
   * @param {number} size
   */
  bytes(address, size) {
    this.#refresh();
    return Buffer.from(this.#words.buffer, address >>> 0, size >>> 0);
  }

  /** @param {number} address It points to bytes that end with a 0. */
  string(address) {
    this.#refresh();
    const start = address >>> 0;
    return Buffer.from(this.bytes(start, this.#whole.indexOf(0, start) - start));
  }

  /** @param {number} address */
  get32(address) {
    this.#refresh();
    return this.#words.getUint32(address >>> 0, true);
  }

  /**
   * @param {number} address
   * @param {number} value
   */
  set32(address, value) {
    this.#refresh();
    this.#words.setUint32(address >>> 0, value, true);
  }

  /**
   * @param {number} address
   * @param {...bigint} values
   */
  set64(address, ...values) {
    this.#refresh();
    values.forEach((value, index) => this.#words.setBigUint64((address >>> 0) + 8 * index, value, true));
  }

  /**
   * Keeps bytes until the program has made room for them, and returns their size.
   * @param {Uint8Array} bytes
   */
  reply(bytes) {
    this.#reply = bytes;
    return bytes.length;
  }

  /** @param {number} address */
  copyReply(address) {
    this.#refresh();
    this.#whole.set(this.#reply, address >>> 0);
  }
}

module.exports = { Memory };

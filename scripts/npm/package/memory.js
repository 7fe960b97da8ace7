'use strict';

/** The program's memory. A view of it is valid only until it grows, so none is kept. */
class Memory {
  /** @type {WebAssembly.Memory | undefined} Set once the program is instantiated. */
  exported;
  /** @type {Uint8Array} */
  #reply = new Uint8Array();

  get #buffer() {
    return /** @type {WebAssembly.Memory} */ (this.exported).buffer;
  }

  /**
   * Addresses and sizes above 2 GB arrive as negative numbers.
   * @param {number} address
   * @param {number} size
   */
  bytes(address, size) {
    return Buffer.from(this.#buffer, address >>> 0, size >>> 0);
  }

  /** @param {number} address Of bytes that end with a 0. */
  string(address) {
    const start = new Uint8Array(this.#buffer, address >>> 0);
    return Buffer.from(start.subarray(0, start.indexOf(0)));
  }

  /** @param {number} address */
  get32(address) {
    return this.bytes(address, 4).readUInt32LE();
  }

  /**
   * @param {number} address
   * @param {number} value
   */
  set32(address, value) {
    this.bytes(address, 4).writeUInt32LE(value >>> 0);
  }

  /**
   * @param {number} address
   * @param {...bigint} values
   */
  set64(address, ...values) {
    const target = this.bytes(address, 8 * values.length);
    values.forEach((value, index) => target.writeBigUInt64LE(BigInt.asUintN(64, value), 8 * index));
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
    this.bytes(address, this.#reply.length).set(this.#reply);
  }
}

module.exports = { Memory };

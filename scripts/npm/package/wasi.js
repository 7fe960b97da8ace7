// This is the part of WASI that the C library calls. Node's own is experimental, and cannot share descriptors with
// files.js.
'use strict';

const fs = require('node:fs');
const tty = require('node:tty');
const { errnoOf } = require('./errors.js');
const { paths } = require('./paths.js');

const fileTypes = { unknown: 0n, terminal: 2n };
const wallClock = 0;

/**
 * @param {import("./memory.js").Memory} memory
 * @param {import("./descriptors.js").Descriptors} descriptors
 * @param {import("./thread.js").Ask} ask
 * @param {string[]} words This is the command line, after the program's name.
 * @returns {Record<string, (...values: any[]) => number | void>}
 */
function wasiFunctions(memory, descriptors, ask, words) {
  const isTerminal = [false, tty.isatty(1), tty.isatty(2)];

  /** @type {(list: number, index: number) => Buffer} */
  const partAt = (list, index) => memory.bytes(memory.get32(list + 8 * index), memory.get32(list + 8 * index + 4));

  /** @type {(name: string, texts: string[]) => Record<string, (first: number, second: number) => void>} */
  const listFunctions = (name, texts) => {
    const items = texts.map((text) => Buffer.from(`${text}\0`));
    return {
      [`${name}_sizes_get`](count, size) {
        memory.set32(count, items.length);
        memory.set32(size, Buffer.concat(items).length);
      },
      [`${name}_get`](pointers, room) {
        for (const [index, item] of items.entries()) {
          memory.set32(pointers + 4 * index, room);
          room += item.copy(memory.bytes(room, item.length));
        }
      },
    };
  };
  const variables = Object.entries(process.env).map(([name, value]) => `${name}=${paths.fromEnvironment(value ?? '')}`);

  return {
    ...listFunctions('args', ['quadshot', ...words.map(paths.fromUser)]),
    ...listFunctions('environ', variables),
    proc_exit: (code) => ask('exit', code),
    clock_time_get: (clock, _precision, time) =>
      memory.set64(time, clock === wallClock ? BigInt(Date.now()) * 1_000_000n : process.hrtime.bigint()),
    fd_close: (descriptor) => descriptors.close(descriptor),
    fd_fdstat_get: (descriptor, status) =>
      memory.set64(status, fileTypes[isTerminal[descriptor] ? 'terminal' : 'unknown'], 0n, 0n),
    fd_seek(descriptor, offset, whence, result) {
      const position = descriptors.seek(descriptor, Number(offset), whence);
      return typeof position === 'string' ? errnoOf(position) : memory.set64(result, BigInt(position));
    },
    fd_read(descriptor, list, count, result) {
      let total = 0;
      for (let i = 0; i < count; i++) {
        const part = partAt(list, i);
        if (part.length === 0) continue;
        const size = descriptors.transfer(fs.readSync, descriptor, part);
        total += size;
        if (size < part.length) break;
      }
      memory.set32(result, total);
    },
    fd_write(descriptor, list, count, result) {
      const bytes = Buffer.concat(Array.from({ length: count }, (_, i) => partAt(list, i)));
      if (isTerminal[descriptor]) ask('print', { descriptor, bytes });
      memory.set32(
        result,
        isTerminal[descriptor] ? bytes.length : descriptors.transfer(fs.writeSync, descriptor, bytes),
      );
    },
  };
}

module.exports = { wasiFunctions };

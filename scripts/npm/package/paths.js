// The program knows only POSIX paths. On Windows it sees "C:\game" as "/C:/game", and "\\server\share" as
// "/UNC/server/share". Elsewhere a path is its bytes, which need not be UTF-8.
'use strict';

/**
 * @typedef {object} Paths
 * @property {(path: Buffer) => Buffer} toHost
 * @property {(path: Buffer) => Buffer} toProgram
 * @property {(word: string) => string} fromUser A word of the command line, which may be or end with a path.
 * @property {(value: string) => string} fromEnvironment
 * @property {(word: string) => string} toOtherProgram A word of another program's command line.
 */

/** @type {<T>(value: T) => T} */
const same = (value) => value;

/** @type {Paths} */
const posix = { toHost: same, toProgram: same, fromUser: same, fromEnvironment: same, toOtherProgram: same };

/** @param {string} path */
function fromWindows(path) {
  if (/^nul$/i.test(path)) return '/dev/null';
  return path
    .replaceAll('\\', '/')
    .replace(/^\/\/\?\/(UNC(?=\/))?/, (_, share) => (share ? '/' : ''))
    .replace(/^\/\/(?=[^/])/, '/UNC/')
    .replace(/^([a-z]):\//i, (_, drive) => `/${drive.toUpperCase()}:/`);
}

/** @param {string} path */
function toWindows(path) {
  if (path === '/dev/null') return '\\\\.\\nul';
  return path
    .replace(/^\/([a-z]:)(\/|$)/i, '$1/')
    .replace(/^\/UNC\//, '//')
    .replaceAll('/', '\\');
}

/** @type {Paths} */
const windows = {
  toHost: (path) => Buffer.from(toWindows(path.toString())),
  toProgram: (path) => Buffer.from(fromWindows(path.toString()).replace(/^(\/.+)\/$/, '$1')),
  fromUser: (word) => word.replace(/^(--[\w-]+=|-\w)?(.*)$/s, (_, flag, value) => (flag ?? '') + fromWindows(value)),
  fromEnvironment: (value) => (/^([a-z]:[\\/]|\\\\)/i.test(value) ? fromWindows(value) : value),
  toOtherProgram: (word) => (/^\/([A-Z]:|UNC)(\/|$)/.test(word) ? toWindows(word) : word),
};

module.exports = { windows, paths: process.platform === 'win32' ? windows : posix };

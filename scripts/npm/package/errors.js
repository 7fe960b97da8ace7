'use strict';

/** @type {Record<string, number | undefined>} The numbers of WASI, which are also those of Emscripten's C library. */
// prettier-ignore
const errno = {
  EACCES: 2, EBADF: 8, EBUSY: 10, EDQUOT: 19, EEXIST: 20, EFBIG: 22, EINVAL: 28, EIO: 29, EISDIR: 31, ELOOP: 32,
  EMFILE: 33, ENAMETOOLONG: 37, ENOENT: 44, ENOMEM: 48, ENOSPC: 51, ENOTDIR: 54, ENOTEMPTY: 55, ENXIO: 60, EPERM: 63,
  EPIPE: 64, EROFS: 69, ESPIPE: 70, EXDEV: 75,
};

/** @param {unknown} error */
function codeOf(error) {
  return /** @type {NodeJS.ErrnoException} */ (error).code;
}

/** @param {string} code */
function errnoOf(code) {
  return errno[code] ?? /** @type {number} */ (errno.EIO);
}

/**
 * Makes functions return the errno of a failed system call, instead of throwing it.
 * @param {1 | -1} sign
 * @param {Record<string, (...values: any[]) => number | void>} functions Returning nothing is returning 0.
 */
function returningErrno(sign, functions) {
  /** @type {(call: Function) => Function} */
  const guarded =
    (call) =>
    (/** @type {unknown[]} */ ...values) => {
      try {
        return call(...values) ?? 0;
      } catch (error) {
        if (/** @type {NodeJS.ErrnoException} */ (error).syscall === undefined) throw error;
        return sign * errnoOf(codeOf(error) ?? '');
      }
    };
  return Object.fromEntries(Object.entries(functions).map(([name, call]) => [name, guarded(call)]));
}

module.exports = { codeOf, errnoOf, returningErrno };

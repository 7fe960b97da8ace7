// These are the functions of core/platform/node/host.h that work on files.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { sleep } = require('./descriptors.js');
const { codeOf, errnoOf } = require('./errors.js');
const { paths } = require('./paths.js');

const { O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND } = fs.constants;
/** Each pair has a flag of open() in Emscripten, and the same flag on this system. */
const openFlags = [
  [0o1, O_WRONLY],
  [0o2, O_RDWR],
  [0o100, O_CREAT],
  [0o200, O_EXCL],
  [0o1000, O_TRUNC],
  [0o2000, O_APPEND],
];
const direntTypes = { unknown: 0, folder: 4, file: 8, link: 10 };
/** A lock is held while a few files are rewritten. One that is older than this belonged to a run that was killed. */
const longestLockMs = 30_000;

/** @param {fs.Dirent<any>} entry */
function asDirent(entry) {
  const type = entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : entry.isSymbolicLink() ? 'link' : 'unknown';
  const dirent = Buffer.allocUnsafe(1 + entry.name.length);
  dirent[0] = direntTypes[type];
  dirent.set(entry.name, 1);
  return dirent;
}

/**
 * Node has no flock(), so the lock is a file that only one run can create.
 * @param {Buffer} file
 */
function takeLock(file) {
  for (;;) {
    try {
      return fs.writeFileSync(file, '', { flag: 'wx' });
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    }
    const held = fs.lstatSync(file, { throwIfNoEntry: false });
    if (held && Math.abs(Date.now() - held.mtimeMs) > longestLockMs) fs.rmSync(file, { force: true });
    sleep(10);
  }
}

/**
 * @param {import("./memory.js").Memory} memory
 * @param {import("./descriptors.js").Descriptors} descriptors
 * @param {import("./thread.js").Ask} ask
 * @returns {Record<string, (...values: number[]) => number | void>}
 */
function fileFunctions(memory, descriptors, ask) {
  /** @param {number} address */
  const pathAt = (address) => paths.toHost(memory.string(address));
  /** @param {Buffer} found */
  const replyPath = (found) => memory.reply(paths.toProgram(found));
  /** @type {(file: Buffer, isLeftover: boolean) => void} */
  const setLeftover = (file, isLeftover) => ask('setLeftover', { file: file.toString('latin1'), isLeftover });

  return {
    openFile(name, wanted) {
      const flags = openFlags.reduce((all, [programs, own]) => (wanted & programs ? all | own : all), 0);
      const file = fs.openSync(pathAt(name), flags);
      // The program seeks only in what it reads.
      const passed = (flags & O_WRONLY) === 0 ? 0 : undefined;
      return descriptors.add({ file, position: null, passed, close: () => fs.closeSync(file) });
    },
    openFolder(name) {
      const entries = fs.readdirSync(pathAt(name), { encoding: 'buffer', withFileTypes: true }).map(asDirent);
      return descriptors.add({ file: -1, position: null, entries });
    },
    nextEntry: (folder) => memory.reply(descriptors.get(folder).entries?.pop() ?? Buffer.of()),
    duplicate: (descriptor) => descriptors.add({ file: descriptors.get(descriptor).file, position: null }),
    status(name, followsLink, result) {
      const found = (followsLink ? fs.statSync : fs.lstatSync)(pathAt(name), { bigint: true, throwIfNoEntry: false });
      if (found === undefined) return -errnoOf('ENOENT');
      memory.set64(result, found.dev, found.ino, found.size, found.mode);
      return 0;
    },
    checkAccess: (name, mode) => fs.accessSync(pathAt(name), mode),
    changeMode: (name, mode) => fs.chmodSync(pathAt(name), mode),
    copyOwner(from, to) {
      const { uid, gid } = fs.statSync(pathAt(from));
      // Only root may give a file away, but any member of a group may give it to that group.
      fs.chownSync(pathAt(to), -1, gid);
      fs.chownSync(pathAt(to), uid, -1);
    },
    syncToDisk(name) {
      // Windows syncs only what is open for writing.
      const file = fs.openSync(pathAt(name), process.platform === 'win32' ? 'r+' : 'r');
      try {
        fs.fsyncSync(file);
      } finally {
        fs.closeSync(file);
      }
    },
    makeFolder(name) {
      // For a drive's root, Windows says that it is not permitted.
      if (fs.existsSync(pathAt(name))) return -errnoOf('EEXIST');
      fs.mkdirSync(pathAt(name));
      return 0;
    },
    removeFile: (name) => fs.unlinkSync(pathAt(name)),
    removeFolder: (name) => fs.rmdirSync(pathAt(name)),
    renameFile: (from, to) => fs.renameSync(pathAt(from), pathAt(to)),
    readLink: (name) => replyPath(fs.readlinkSync(pathAt(name), 'buffer')),
    realPath: (name) => replyPath(fs.realpathSync.native(pathAt(name), 'buffer')),
    fontFolder: () => replyPath(Buffer.from(path.join(__dirname, 'fonts'))),
    setLeftover: (name, isLeftover) => setLeftover(pathAt(name), isLeftover !== 0),
    lockFolder(name) {
      const file = paths.toHost(Buffer.concat([memory.string(name), Buffer.from('/.quadshot.lock')]));
      takeLock(file);
      setLeftover(file, true);
      const close = () => {
        setLeftover(file, false);
        fs.unlinkSync(file);
      };
      return descriptors.add({ file: -1, position: null, close });
    },
  };
}

module.exports = { fileFunctions };

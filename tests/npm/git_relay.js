// Wine has no git. Loaded with --require, this hands each git command to windows_git.py through a folder.
'use strict';

const childProcess = require('node:child_process');
const { randomUUID } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');

Object.assign(childProcess, {
  /** @type {(name: string, words: string[], options: {input: Buffer}) => object} */
  spawnSync(name, words, { input }) {
    const file = path.join(process.env.GIT_RELAY ?? '', randomUUID());
    fs.writeFileSync(file, JSON.stringify({ command: [name, ...words], input: input.toString('hex') }));
    fs.renameSync(file, `${file}.asked`);
    while (!fs.existsSync(`${file}.answered`)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    const { status, stdout, stderr } = JSON.parse(fs.readFileSync(`${file}.answered`, 'utf8'));
    return { pid: 1, status, stdout: Buffer.from(stdout, 'hex'), stderr: Buffer.from(stderr, 'hex') };
  },
});

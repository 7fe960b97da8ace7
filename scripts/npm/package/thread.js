// Runs the program: from its start, or as a worker from a copy of its memory.
'use strict';

const { receiveMessageOnPort, workerData } = require('node:worker_threads');
const { Descriptors } = require('./descriptors.js');
const { errnoOf, returningErrno } = require('./errors.js');
const { fileFunctions } = require('./files.js');
const { Memory } = require('./memory.js');
const { paths } = require('./paths.js');
const { wasiFunctions } = require('./wasi.js');

/** @typedef {(kind: string, details?: unknown) => any} Ask Waits for the main thread's answer; see supervisor.js. */

/** @type {Ask} */
function ask(kind, details) {
  /** @type {{port: import('node:worker_threads').MessagePort, bell: Int32Array}} */
  const { port, bell } = workerData;
  Atomics.store(bell, 0, 0);
  port.postMessage({ kind, details });
  while (Atomics.load(bell, 0) === 0) Atomics.wait(bell, 0, 0);
  return receiveMessageOnPort(port)?.message;
}

const pageBytes = 65536;
// A missing file is an exception, and most of its cost is the stack trace.
Error.stackTraceLimit = 0;

// A worker is given the program at once, so that it is ready before its jobs are.
const isWorker = workerData.program !== undefined;
/** @type {{program: WebAssembly.Module, words?: string[]}} */
const { program, words = [] } = isWorker ? workerData : ask('task');
const memory = new Memory();
const descriptors = new Descriptors();
/** @type {Uint8Array | null} */
let answer = null;

/**
 * It leaves out the free part of the stack, which is most of a small program's memory.
 * @param {Uint8Array} from
 * @param {Uint8Array} to
 * @param {number} stackPointer
 */
function copyUsed(from, to, stackPointer) {
  to.set(from.subarray(0, exported.emscripten_stack_get_end()));
  to.set(from.subarray(stackPointer), stackPointer);
}

/** @type {Record<string, (...values: number[]) => number | void>} These are the rest of core/platform/node/host.h. */
const processFunctions = {
  copyReply: (address) => memory.copyReply(address),
  processId: () => process.pid,
  coreCount: () => require('node:os').availableParallelism(),
  runProgram(command, commandSize, input, inputSize, status, outputSize) {
    const [unset, name, ...rest] = memory.bytes(command, commandSize).toString().split('\0').slice(0, -1);
    const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !unset.split('=').includes(key)));
    const options = { env, input: memory.bytes(input, inputSize), maxBuffer: 2 ** 31 - 1, windowsHide: true };
    const done = require('node:child_process').spawnSync(name, rest.map(paths.toOtherProgram), options);
    if (!done.pid) return -errnoOf('ENOENT');
    memory.set32(status, done.status ?? -1);
    memory.set32(outputSize, done.stdout.length);
    return memory.reply(Buffer.concat([done.stdout, done.stderr]));
  },
  runNodeProgram(description, size, status) {
    const outcome = ask('runNodeProgram', JSON.parse(memory.bytes(description, size).toString()));
    if ('errorCode' in outcome) return -errnoOf(outcome.errorCode);
    memory.set32(status, outcome.status);
  },
  expectJobs: () => void ask('expectJobs'),
  startJobs(pool, heapEnd, count, workers, timeout) {
    const copy = new Uint8Array(new SharedArrayBuffer(heapEnd >>> 0));
    const stackPointer = exported.emscripten_stack_get_current();
    copyUsed(memory.bytes(0, heapEnd), copy, stackPointer);
    ask('startJobs', { fork: { memory: copy, stackPointer, pool }, count, workers, timeout });
  },
  nextOutcome(job, outcome) {
    /** @type {import("./jobs.js").Outcome} */
    const ended = ask('nextOutcome');
    memory.set32(job, ended.job);
    memory.set32(outcome, ended.outcome);
    return memory.reply(ended.bytes);
  },
  answerJob: (address, size) => void (answer = new Uint8Array(memory.bytes(address, size))),
};

/** @type {any} */
const exported = new WebAssembly.Instance(program, {
  env: { emscripten_notify_memory_growth() {} },
  wasi_snapshot_preview1: returningErrno(1, wasiFunctions(memory, descriptors, ask, words)),
  quadshot: returningErrno(-1, { ...fileFunctions(memory, descriptors, ask), ...processFunctions }),
}).exports;
memory.exported = exported.memory;

if (!isWorker) {
  exported._start();
} else {
  /** @type {import("./jobs.js").Fork} */
  const fork = ask('task');
  // The memory and the stack pointer are all the state that the program has.
  const missing = fork.memory.length - exported.memory.buffer.byteLength;
  exported.memory.grow(Math.max(Math.ceil(missing / pageBytes), 0));
  exported.emscripten_stack_init();
  copyUsed(fork.memory, memory.bytes(0, fork.memory.length), fork.stackPointer);
  exported._emscripten_stack_restore(fork.stackPointer);
  for (let job = ask('nextJob', null); job !== null; job = ask('nextJob', answer)) exported.runJob(fork.pool, job);
}

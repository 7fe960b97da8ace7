#!/usr/bin/env node
// The program runs on a thread of its own. This one stays free for Ctrl-C, timeouts and the console.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const v8 = require('node:v8');
const { Jobs } = require('./jobs.js');
const { Supervisor } = require('./supervisor.js');

const environmentFailed = 3;

const supervisor = new Supervisor();
/** @type {Jobs | undefined} */
let jobs;
/** @type {import('./node_program.js').NodeProgram | undefined} */
let nodeProgram;
/** @type {WebAssembly.Module} */
let program;

/** Call it only once the first thread has started, as a changed flag makes V8 refuse Node's cached code. */
function compile() {
  // Most runs are short, and V8 would spend a third of their time optimising code that is about to end.
  v8.setFlagsFromString('--wasm-tiering-budget=100000000');
  // A run calls a small part of the functions, and each is checked when it is first called.
  v8.setFlagsFromString('--wasm-lazy-validation');
  return new WebAssembly.Module(bytes);
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.once(signal, async () => {
    await Promise.all([supervisor.stopAll(), nodeProgram?.stop()]);
    // A shell stops its script only if the process died of the signal itself. Windows can send no SIGHUP.
    process.kill(process.pid, process.platform === 'win32' ? 'SIGTERM' : signal);
  });
}

supervisor.start(
  {
    task: () => ({ program: (program = compile()), words: process.argv.slice(2) }),
    expectJobs: () => supervisor.startSpares(program),
    startJobs: (request) => void (jobs = new Jobs(supervisor, program, request)),
    nextOutcome: () => jobs?.nextOutcome(),
    runNodeProgram(description) {
      const { NodeProgram } = require('./node_program.js');
      nodeProgram = new NodeProgram(description);
      return nodeProgram.outcome;
    },
  },
  async (cause) => {
    await supervisor.stopAll();
    fs.writeSync(2, `error: quadshot crashed: ${cause}\n`);
    process.exit(environmentFailed);
  },
);
// This reads while that thread starts.
const bytes = fs.readFileSync(path.join(__dirname, 'quadshot.wasm'));

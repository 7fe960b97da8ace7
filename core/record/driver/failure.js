// This module has the failures that end a run early, with quadshot's exit codes.
'use strict';

const exitCodes = { done: 0, checkFailed: 1, badInput: 2, environmentFailed: 3 };

class Failure extends Error {
  exitCode = exitCodes.environmentFailed;
}

/** The game is at fault. Another try, from its start, may still work. */
class GameFailure extends Failure {
  exitCode = exitCodes.badInput;
}

/** The time of --timeout has passed. */
class OutOfTime extends Failure {
  exitCode = exitCodes.badInput;
}

module.exports = { exitCodes, Failure, GameFailure, OutOfTime };

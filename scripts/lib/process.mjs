import { spawn } from 'node:child_process';
import { constants } from 'node:os';

const FORWARDED = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Runs a program to its end and gives its exit code. Signals go to it, so that it can clean up. */
export function run(command, args, options = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { stdio: 'inherit', ...options });
    const forward = signal => child.kill(signal);
    FORWARDED.forEach(signal => process.on(signal, forward));
    child.on('error', reject);
    child.on('close', (code, signal) => {
      FORWARDED.forEach(name => process.off(name, forward));
      resolve(code ?? 128 + (constants.signals[signal] ?? 0));
    });
  });
}

/** Runs a set-up step. Its output goes to standard error: standard output is the task's own. */
export async function runStep(what, command, args, options = {}) {
  console.error(`${what}…`);
  const code = await run(command, args, { stdio: ['ignore', 2, 2], ...options });
  if (code !== 0) throw new Error(`${what} failed with exit code ${code}.`);
}

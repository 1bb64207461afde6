import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { onStop } from './lifetime';
import { sleep } from './waiting';

export interface RunOptions {
  /** Added to this process's environment. */
  env?: NodeJS.ProcessEnv;
  cwd?: string;
}

export interface RunResult {
  /** Null if a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Run {
  result: Promise<RunResult>;
  /** Both streams so far. */
  output(): string;
  running(): boolean;
  kill(signal: NodeJS.Signals): void;
  /** Signals its whole process group, as a terminal does on Ctrl-C. */
  killGroup(signal: NodeJS.Signals): void;
}

export interface Daemon {
  pid: number;
  log(): string;
  /** Waits until `check` gives true. Fails with the end of the log if the program exits first. */
  waitUntil(check: () => boolean | Promise<boolean>): Promise<void>;
  stop(): Promise<void>;
}

const START_TIMEOUT_MS = 180_000;

// The program takes the shell's place. A watcher beside it kills its process group once the pipe
// from this process closes, so nothing outlives the tests even if they are killed. The watcher is
// forked twice, since a program may wait for all of its children.
const TETHER =
  'exec 3<&0; ( (trap "" INT TERM; read _ <&3; kill -KILL 0) >/dev/null 2>&1 & ); ' +
  'exec "$@" </dev/null 3<&-';

function spawnTethered(
  command: string,
  args: string[],
  options: SpawnOptions,
): { child: ChildProcess; stop: () => Promise<void> } {
  const child = spawn('sh', ['-c', TETHER, 'sh', command, ...args], {
    ...options,
    env: { ...process.env, ...options.env },
    detached: true,
  });
  const ended = new Promise(resolve => child.once('exit', resolve).once('error', resolve));
  const stop = async (): Promise<void> => {
    child.stdin?.destroy();
    await ended;
  };
  onStop(stop);
  return { child, stop };
}

function isRunning(child: ChildProcess): boolean {
  return child.exitCode === null && child.signalCode === null;
}

/** Starts a program that is expected to end. */
export function start(command: string, args: string[], options: RunOptions = {}): Run {
  const { child } = spawnTethered(command, args, options);
  const text = { stdout: '', stderr: '', both: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.setEncoding('utf8').on('data', (chunk: string) => {
      text[stream] += chunk;
      text.both += chunk;
    });
  }
  return {
    result: new Promise((resolve, reject) => {
      child.once('error', reject);
      child.once('close', code => resolve({ code, stdout: text.stdout, stderr: text.stderr }));
    }),
    output: () => text.both,
    running: () => isRunning(child),
    kill: signal => void child.kill(signal),
    killGroup: signal => void (child.pid && process.kill(-child.pid, signal)),
  };
}

/** Runs a short program and gives its standard output. Throws if it fails. */
export function exec(
  command: string,
  args: string[],
  { env, cwd, input, uid, gid }: RunOptions & { input?: string; uid?: number; gid?: number } = {},
): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { cwd, uid, gid, env: { ...process.env, ...env } });
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout.on('data', chunk => stdout.push(chunk));
    child.stderr.on('data', chunk => stderr.push(chunk));
    // A program that exits without reading its input is judged by its exit code.
    child.stdin.on('error', () => {}).end(input);
    onStop(() => child.kill('SIGKILL'));
    child.once('error', reject);
    child.once('close', code => {
      if (code === 0) resolve(Buffer.concat(stdout).toString());
      else reject(new Error(`${command} ${args.join(' ')} exited ${code}: ${stderr.join('')}`));
    });
  });
}

/** Starts a server, with its output in `folder`/`name`.log. */
export function startDaemon(
  name: string,
  command: string,
  args: string[],
  { folder, ...options }: RunOptions & { folder: string; uid?: number; gid?: number },
): Daemon {
  const logFile = path.join(folder, `${name}.log`);
  const output = fs.openSync(logFile, 'a');
  const { child, stop } = spawnTethered(command, args, {
    ...options,
    stdio: ['pipe', output, output],
  });
  fs.closeSync(output);
  if (child.pid === undefined) throw new Error(`${name} could not be started.`);
  const log = (): string => fs.readFileSync(logFile, 'utf8');
  return {
    pid: child.pid,
    log,
    stop,
    async waitUntil(check) {
      const deadline = Date.now() + START_TIMEOUT_MS;
      while (isRunning(child) && Date.now() < deadline) {
        if (await check()) return;
        await sleep(100);
      }
      const what = isRunning(child) ? 'did not become ready' : 'exited';
      throw new Error(`${name} ${what}. Its log ends:\n${log().slice(-3000)}`);
    },
  };
}

export function isListening(port: number): Promise<boolean> {
  return new Promise(resolve => {
    const socket = net.connect(port, '127.0.0.1');
    socket.once('error', () => resolve(false));
    socket.once('connect', () => {
      socket.destroy();
      resolve(true);
    });
  });
}

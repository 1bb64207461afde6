import { type ChildProcess, spawn } from 'node:child_process';
import path from 'node:path';
import { InputError } from '@gitops-health/core';

/** What starts a deploy, once the gate has seen the state before it. */
export interface Deploy {
  /** Absent until it has started. */
  readonly state?: 'running' | 'succeeded' | 'failed';
  start(): Promise<void>;
}

// Helm's other global flags take a value, which must not be mistaken for the subcommand.
const HELM_SWITCHES = ['--debug', '--kube-insecure-skip-tls-verify'];

/** `upgrade` for `helm -n shop upgrade …`, and undefined for a program that is not Helm. */
export function helmSubcommand([program, ...args]: string[]): string | undefined {
  if (!/^helm\d?(\.exe)?$/.test(path.basename(program))) return undefined;
  for (let index = 0; index < args.length; index += 1) {
    const arg = args[index];
    if (!arg.startsWith('-')) return arg;
    const isWhole = arg.includes('=') || HELM_SWITCHES.includes(arg) || /^-n./.test(arg);
    if (!isWhole) index += 1;
  }
  return '';
}

/** The user's command. It runs with no shell, and is never killed. */
export class DeployCommand implements Deploy {
  state: Deploy['state'];
  exit?: { code: number | null; signal: string | null };
  /** Only these two record a failure, and so free the release, when they are told to stop. */
  readonly isStoppable: boolean;

  private readonly isHelm: boolean;
  private child?: ChildProcess;
  private ending = Promise.resolve();
  private signalled = false;

  constructor(
    readonly words: string[],
    private readonly options: { outputToStderr: boolean },
  ) {
    const subcommand = helmSubcommand(words);
    this.isHelm = subcommand !== undefined;
    this.isStoppable = subcommand === 'install' || subcommand === 'upgrade';
  }

  async start(): Promise<void> {
    const [program, ...args] = this.words;
    const child = spawn(program, args, {
      stdio: ['inherit', this.options.outputToStderr ? process.stderr : 'inherit', 'inherit'],
      // Out of reach of the terminal's Ctrl-C, on which `helm rollback` dies and leaves its lock.
      detached: this.isHelm && process.platform !== 'win32',
    });
    await new Promise((resolve, reject) => {
      child.once('spawn', resolve).on('error', ({ code, message }: NodeJS.ErrnoException) => {
        const why = code === 'ENOENT' ? 'there is no such program' : message;
        reject(new InputError(`Cannot run ${program}: ${why}.`));
      });
    });
    this.child = child;
    this.state = 'running';
    this.ending = new Promise(resolve => {
      child.once('exit', (code, signal) => {
        this.exit = { code, signal };
        this.state = code === 0 ? 'succeeded' : 'failed';
        resolve();
      });
    });
  }

  /** Tells `helm install` or `helm upgrade` to give up. Gives whether this call did so. */
  stop(): boolean {
    return this.isStoppable && this.signalOnce('SIGTERM');
  }

  /** The gate itself was told to end. Any program but Helm gets the same signal. */
  interrupt(signal: NodeJS.Signals): void {
    if (this.isHelm) this.stop();
    else this.signalOnce(signal);
  }

  ended(): Promise<void> {
    return this.ending;
  }

  private signalOnce(signal: NodeJS.Signals): boolean {
    if (this.signalled || this.state !== 'running') return false;
    this.signalled = true;
    return this.child?.kill(signal) ?? false;
  }
}

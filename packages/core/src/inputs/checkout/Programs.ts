import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import pLimit from 'p-limit';
import { InputError } from '../../util/errors';

const TIMEOUT_SECONDS = 60;
const MAX_OUTPUT_BYTES = 256 * 2 ** 20;
/** These programs end too soon to gain from more threads, or from collecting garbage. */
const SHORT_GO_RUN = { GOMAXPROCS: '1', GOGC: 'off', GOMEMLIMIT: '256MiB' };
const KUSTOMIZE_COMMANDS = [
  ['kustomize', 'build'],
  ['kubectl', 'kustomize'],
];

export type Outcome = { output: string; error?: undefined } | { error: string };

/** Runs kustomize and Helm, a few at a time, on files in a temporary folder. */
export class Programs {
  readonly folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'gitops-check-')));
  // One more than there are cores, so that none idles while the next is started.
  private readonly limit = pLimit(os.availableParallelism() + 1);
  private readonly missing = new Set<string>();
  private readonly remembered = new Map<string, Promise<Outcome | undefined>>();
  private count = 0;

  /** A file that all runs share. */
  sharedFile(name: string, text: string): string {
    const file = path.join(this.folder, name);
    if (!fs.existsSync(file)) fs.writeFileSync(file, text);
    return file;
  }

  newFolder(): string {
    const folder = path.join(this.folder, String(this.count++));
    fs.mkdirSync(folder);
    return folder;
  }

  /** Plugins and Helm stay off, as they are by default. */
  async kustomize(folder: string): Promise<Outcome> {
    for (const [program, verb] of KUSTOMIZE_COMMANDS) {
      const outcome = await this.run(program, [
        verb,
        '--load-restrictor=LoadRestrictionsNone',
        folder,
      ]);
      if (outcome) return outcome;
    }
    throw new InputError(
      'Install kustomize or kubectl to check this repository: https://kubectl.docs.kubernetes.io/installation/',
    );
  }

  /**
   * Undefined where Helm is not installed. The same `inputs` give the same output, though a chart
   * may make up passwords.
   */
  helmTemplate(inputs: string, prepare: () => string[]): Promise<Outcome | undefined> {
    const outcome = this.remembered.get(inputs) ?? this.run('helm', ['template', ...prepare()]);
    this.remembered.set(inputs, outcome);
    return outcome;
  }

  close(): void {
    fs.rmSync(this.folder, { recursive: true, force: true });
  }

  private run(program: string, args: string[]): Promise<Outcome | undefined> {
    const nothing = path.join(this.folder, 'nothing');
    const options = {
      cwd: this.folder,
      env: { ...SHORT_GO_RUN, ...process.env, KUBECONFIG: nothing, HELM_PLUGINS: nothing },
      timeout: TIMEOUT_SECONDS * 1000,
      maxBuffer: MAX_OUTPUT_BYTES,
    };
    return this.limit(
      () =>
        new Promise<Outcome | undefined>(resolve => {
          if (this.missing.has(program)) return resolve(undefined);
          return execFile(program, args, options, (error, output, complaint) => {
            if (error?.code === 'ENOENT') this.missing.add(program);
            if (this.missing.has(program)) resolve(undefined);
            else if (!error) resolve({ output });
            else if (error.killed)
              resolve({ error: `${program} ran for over ${TIMEOUT_SECONDS} seconds` });
            else
              resolve({
                error: /^error: (.*)/ims.exec(complaint)?.[1] ?? (complaint || error.message),
              });
          });
        }),
    );
  }
}

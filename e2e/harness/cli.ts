import path from 'node:path';
import { type Run, type RunOptions, type RunResult, start } from './processes';

const LAUNCHER = path.resolve(__dirname, '..', '..', 'scripts', 'run.mjs');

/** Starts the CLI the way that `npm run gitops` does. */
export async function startGitops(args: string[], options: RunOptions = {}): Promise<Run> {
  const { cwd = process.cwd() } = options;
  // Without a test's own kubeconfig it has none, so that it cannot reach the user's clusters.
  const env = { KUBECONFIG: '/dev/null', NODE_OPTIONS: '', INIT_CWD: cwd, ...options.env };
  return start(process.execPath, [LAUNCHER, 'gitops', ...args], { cwd, env });
}

export async function gitops(args: string[], options?: RunOptions): Promise<RunResult> {
  return (await startGitops(args, options)).result;
}

// The entry point of every npm script. It has no dependencies, so that it works in a fresh clone.
import path from 'node:path';
import { ensureCliBundle } from './lib/cli-bundle.mjs';
import { run } from './lib/process.mjs';
import { ensureToolchain, root } from './lib/toolchain.mjs';

const [task, ...args] = process.argv.slice(2);

// No test is about speed, and some use sockets, SQLite and child processes on a busy machine.
const JEST_OPTIONS = ['--watchAll=false', '--testTimeout=60000'];

const script = name => path.join(root, name);
const bin = name => path.join(root, 'node_modules', '.bin', name);

const tasks = {
  start: ({ node }) => node([script('scripts/start.mjs'), ...args]),
  test: ({ node }) =>
    node([bin('backstage-cli'), 'repo', 'test', ...JEST_OPTIONS, ...args], {
      env: { NODE_OPTIONS: '--experimental-vm-modules --no-warnings' },
    }),
  'test:e2e': ({ node }) => node([script('e2e/run.mjs'), ...args]),
  lint: ({ node }) =>
    node([bin('eslint'), '--max-warnings=0', '--ext=.ts,.tsx,.js,.mjs', ...orElse(args, '.')]),
  format: ({ node }) => node([bin('prettier'), ...orElse(args, '--write', '.')]),
  tsc: ({ node }) => node([bin('tsc'), ...args]),
  // npm runs scripts in the root, but the user's paths are relative to where they typed.
  gitops: async ({ node }) => node([await ensureCliBundle(), ...args], { cwd: userFolder() }),
  bench: ({ node }) => node([script('bench/run.mjs'), ...args]),
  pack: ({ node }) => node([script('scripts/pack.mjs'), ...args]),
  'api-types': ({ node }) => node([script('scripts/api-types.mjs'), ...args]),
  // The reports are made from the type declarations, and from the help of the built command.
  'api-reports': async ({ node }) =>
    // An incremental run can write a union in another order than CI does.
    (await node([bin('tsc'), '--noCheck', '--incremental', 'false'])) ||
    (await node(['build.mjs'], { cwd: script('packages/cli') })) ||
    node([
      bin('backstage-repo-tools'),
      'api-reports',
      // One entry point of the core uses types that another exports, which counts as forgotten.
      '--omit-messages=ae-forgotten-export,ae-undocumented,ae-missing-release-tag,ae-wrong-input-file-type',
      ...args.map(arg => (arg === '--check' ? '--ci' : arg)),
    ]),
  'verify-install': ({ node }) => node([script('scripts/verify-install.mjs'), ...args]),
  yarn: ({ yarn }) => yarn(args),
};

function orElse(given, ...defaults) {
  return given.length > 0 ? given : defaults;
}

function userFolder() {
  return process.env.INIT_CWD ?? process.cwd();
}

try {
  if (!Object.hasOwn(tasks, task)) {
    throw new Error(`Unknown task "${task}". Choose one of: ${Object.keys(tasks).join(', ')}.`);
  }
  const toolchain = await ensureToolchain({ dependencies: task !== 'yarn' });
  const node = (nodeArgs, { env, cwd = root } = {}) =>
    run(toolchain.node, nodeArgs, { cwd, env: { ...toolchain.env, ...env } });
  process.exitCode = await tasks[task]({ node, yarn: toolchain.yarn });
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}

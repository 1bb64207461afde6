const createConfig = require('@backstage/cli/config/eslint-factory');

const NO_BACKSTAGE = {
  group: ['@backstage/*', 'react', 'react-*'],
  message: 'The core also runs in the CLI, without Backstage.',
};

const IO_MODULES = ['fs', 'fs/*', 'http', 'https', 'http2', 'net', 'tls', 'dns', 'child_process'];
const NO_IO = {
  group: [...IO_MODULES, ...IO_MODULES.map(name => `node:${name}`), '@kubernetes/*'],
  message: 'Only cluster/ does I/O.',
};

const NO_TOOL = {
  group: ['**/tools/flux', '**/tools/argocd', '**/tools/helm'],
  message: 'Only tools/, and a finding about that tool, may know a particular tool.',
};

const forbid = (files, ...patterns) => ({
  files,
  excludedFiles: ['*.test.ts', '**/__testUtils__/**'],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

const config = createConfig(__dirname);

module.exports = {
  ...config,
  overrides: [
    ...config.overrides,
    forbid(['src/**'], NO_BACKSTAGE, NO_IO, NO_TOOL),
    forbid(['src/tools/**', 'src/findings/rules/**'], NO_BACKSTAGE, NO_IO),
    forbid(['src/cluster/**'], NO_BACKSTAGE, NO_TOOL),
  ],
};

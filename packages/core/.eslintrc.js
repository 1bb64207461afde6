const fs = require('node:fs');
const path = require('node:path');
const createConfig = require('@backstage/cli/config/eslint-factory');
const { layerZones, NO_TOOL_NAMES } = require('../../scripts/lib/layering.cjs');

const LAYERS = [
  'model',
  'util',
  'store',
  'kinds',
  'health',
  'release',
  'diagnosis',
  'graph',
  'rules',
  'extension',
  'extensions',
  'fleet',
  'actions',
  'gate',
  'check',
  'inputs',
  'service',
];

// The built-in extensions get what any other gets: the extension API, and the public part of Helm's.
const source = (...parts) => path.join(__dirname, 'src', ...parts);
const EXTENSION_ZONES = fs.readdirSync(source('extensions')).flatMap(name =>
  name.endsWith('.ts')
    ? []
    : {
        target: source('extensions', name),
        from: source(),
        except: [`./extensions/${name}`, './extension/index.ts', './extensions/helm/index.ts'],
        message: 'An extension may import only the extension API.',
      },
);

const NO_BACKSTAGE = {
  group: ['@backstage/*', 'react', 'react-*'],
  message: 'The core also runs in the CLI, without Backstage.',
};

const IO_MODULES = ['fs', 'fs/*', 'http', 'https', 'http2', 'net', 'tls', 'dns', 'child_process'];
const NO_IO = {
  group: [...IO_MODULES, ...IO_MODULES.map(name => `node:${name}`), '@kubernetes/*'],
  message: 'Only inputs/ does I/O.',
};
const IO_GLOBALS = ['fetch', 'WebSocket', 'process'].map(name => ({
  name,
  message: NO_IO.message,
}));

const NO_TOOL = {
  group: ['**/extensions/*'],
  message: 'Only an extension may know a particular tool.',
};

const NO_CLOCK = [
  "MemberExpression[object.name='Date'][property.name='now']",
  "NewExpression[callee.name='Date'][arguments.length=0]",
].map(selector => ({ selector, message: 'A verdict takes the time from its View.' }));

const config = createConfig(__dirname);

const layer = (files, { imports, syntax, globals = IO_GLOBALS }) => ({
  files,
  excludedFiles: ['*.test.ts', '**/__testUtils__/**'],
  settings: { 'import/resolver': { node: { extensions: ['.ts'] } } },
  rules: {
    'import/no-restricted-paths': [
      'error',
      { zones: [...layerZones(__dirname, LAYERS), ...EXTENSION_ZONES] },
    ],
    'no-restricted-imports': ['error', { patterns: [NO_BACKSTAGE, ...imports] }],
    'no-restricted-syntax': [...config.rules['no-restricted-syntax'], ...syntax],
    'no-restricted-globals': globals.length > 0 ? ['error', ...globals] : 'off',
  },
});

module.exports = {
  ...config,
  overrides: [
    ...config.overrides,
    // The last layer that a file matches is its own.
    layer(['src/**'], { imports: [NO_IO, NO_TOOL], syntax: [...NO_TOOL_NAMES, ...NO_CLOCK] }),
    layer(['src/actions/**', 'src/service/**', 'src/fleet/Fleet.ts'], {
      imports: [NO_IO, NO_TOOL],
      syntax: NO_TOOL_NAMES,
    }),
    layer(['src/extensions/**', 'src/index.ts'], { imports: [NO_IO], syntax: NO_CLOCK }),
    layer(['src/extensions/*/actions*.ts'], { imports: [NO_IO], syntax: [] }),
    layer(['src/inputs/**'], { imports: [NO_TOOL], syntax: NO_TOOL_NAMES, globals: [] }),
    // These run kustomize and Helm for any tool.
    layer(['src/inputs/checkout/{Programs,helmTemplate,kustomizationFile}.ts'], {
      imports: [NO_TOOL],
      syntax: [],
      globals: [],
    }),
  ],
};

const createConfig = require('@backstage/cli/config/eslint-factory');
const { layerZones, NO_TOOL_NAMES } = require('../../scripts/lib/layering.cjs');

const LAYERS = [
  'util',
  'config',
  'database',
  'fleet',
  'git',
  'clusters',
  'claims',
  'access',
  'queries',
  'context.ts',
  'http',
  'operations',
  'metrics',
  'history',
  'mcp',
  'notifications',
];

const ONLY_THE_SERVICE = {
  name: '@gitops-health/core',
  importNames: [
    'Fleet',
    'serveFleet',
    'serveWatcher',
    'serveApi',
    'ClusterClient',
    'ClusterSink',
    'LogReader',
    'watchCluster',
    'readDump',
    'planAction',
    'runAction',
  ],
  message: 'The fleet may run in another thread. Reach it through FleetService.',
};

const config = createConfig(__dirname, { restrictedSrcSyntax: NO_TOOL_NAMES });

module.exports = {
  ...config,
  overrides: [
    ...config.overrides,
    {
      files: ['src/**'],
      excludedFiles: ['*.test.ts', '**/__testUtils__/**'],
      settings: { 'import/resolver': { node: { extensions: ['.ts'] } } },
      rules: {
        'import/no-restricted-paths': ['error', { zones: layerZones(__dirname, LAYERS) }],
        '@typescript-eslint/no-restricted-imports': ['error', { paths: [ONLY_THE_SERVICE] }],
      },
    },
  ],
};

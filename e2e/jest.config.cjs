const transformer = syntax => [
  require.resolve('@backstage/cli/config/jestSwcTransform'),
  { module: { ignoreDynamic: true, exportInteropAnnotation: true }, jsc: { parser: { syntax } } },
];

const project = {
  rootDir: require('node:path').join(__dirname, '..'),
  roots: ['<rootDir>/e2e'],
  testEnvironment: 'node',
  setupFilesAfterEnv: ['<rootDir>/e2e/harness/setupJest.ts'],
  // The workspace's packages are linked, so they lie outside node_modules and load as source.
  transform: { '\\.ts$': transformer('typescript') },
};

module.exports = {
  rootDir: '..',
  testTimeout: 5 * 60_000,
  verbose: true,
  // The tests mostly wait for real programs, and each file has servers of its own.
  maxWorkers: 2,
  maxConcurrency: 10,
  projects: [
    { ...project, displayName: 'all', testMatch: ['**/*.test.ts'] },
    // These run a second time, with each portal split into an api backend and a watcher.
    {
      ...project,
      displayName: 'split',
      testMatch: ['**/{actions,history,hub,mcp,slices,spine}.test.ts'],
      setupFiles: ['<rootDir>/e2e/harness/withWatchers.ts'],
    },
  ],
};

const transformer = syntax => [
  require.resolve('@backstage/cli/config/jestSwcTransform'),
  { module: { ignoreDynamic: true, exportInteropAnnotation: true }, jsc: { parser: { syntax } } },
];

module.exports = {
  rootDir: '..',
  roots: ['<rootDir>/e2e'],
  testMatch: ['**/*.test.ts'],
  testEnvironment: 'node',
  testTimeout: 5 * 60_000,
  verbose: true,
  // The tests mostly wait for real programs, and each file has servers of its own.
  maxWorkers: 2,
  maxConcurrency: 10,
  setupFilesAfterEnv: ['<rootDir>/e2e/harness/setupJest.ts'],
  // The workspace's packages are linked, so they lie outside node_modules and load as source.
  transform: { '\\.ts$': transformer('typescript') },
};

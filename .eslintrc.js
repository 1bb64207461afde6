// Each package extends Backstage's rules in its own file. These cover the scripts and the e2e tests.
module.exports = {
  root: true,
  overrides: [
    {
      files: ['scripts/**', 'e2e/**', 'bench/**', 'demo/**', 'examples/**'],
      extends: ['eslint:recommended', 'plugin:@typescript-eslint/recommended', 'prettier'],
      parser: '@typescript-eslint/parser',
      parserOptions: { ecmaVersion: 2023, sourceType: 'module' },
      env: { node: true, es2022: true },
      rules: { eqeqeq: 'error', '@typescript-eslint/no-require-imports': 'off' },
    },
    {
      files: ['e2e/**', 'scripts/**/*.test.*'],
      extends: ['plugin:jest/recommended'],
      rules: { '@typescript-eslint/no-explicit-any': 'off' },
    },
  ],
};

module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  rules: {
    // Of the core, only `/model` is imported, which is safe in a browser.
    '@backstage/no-mixed-plugin-imports': [
      'warn',
      { excludedTargetPackages: ['@gitops-health/core'] },
    ],
  },
});

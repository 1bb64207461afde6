module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  // The core is bundled into the command, so it is rightly a devDependency.
  rules: { '@backstage/no-undeclared-imports': 'off' },
});

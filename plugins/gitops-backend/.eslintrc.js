const { NO_TOOL_NAMES } = require('../../scripts/lib/layering.cjs');

module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  restrictedSrcSyntax: NO_TOOL_NAMES,
});

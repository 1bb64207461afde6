// For ESLint.
const fs = require('node:fs');
const path = require('node:path');

// Code can know a tool without importing it: by its name, its kinds or its API groups.
const TOOL_WORDS =
  '/^(flux|argocd|helm|Helm|Kustomization|HelmRelease|Application|ApplicationSet)$|fluxcd\\.io|argocd\\.argoproj\\.io|helm\\.sh/';

exports.NO_TOOL_NAMES = [
  `Literal[value=${TOOL_WORDS}]`,
  `TemplateElement[value.raw=${TOOL_WORDS}]`,
].map(selector => ({
  selector,
  message: 'Only an extension knows a particular tool. Use the Registry, or add to Tool.',
}));

/**
 * Each folder or file of a package's `src` may import only those that come before it in `layers`,
 * so there is no cycle among them. A folder that is not listed is an error.
 */
exports.layerZones = (packageFolder, layers) => {
  const source = path.join(packageFolder, 'src');
  const unlisted = fs
    .readdirSync(source, { withFileTypes: true })
    .find(entry => entry.isDirectory() && !/^__/.test(entry.name) && !layers.includes(entry.name));
  if (unlisted)
    throw new Error(`Add ${unlisted.name} to the layers in ${packageFolder}/.eslintrc.js.`);
  return layers.map((layer, at) => ({
    target: path.join(source, layer),
    from: source,
    except: layers.slice(0, at + 1).map(allowed => `./${allowed}`),
    message: `${layer} may import only the layers before it: see .eslintrc.js.`,
  }));
};

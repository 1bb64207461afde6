// For ESLint. Code can know a tool without importing it: by its name, its kinds or its API groups.
const TOOL_WORDS =
  '/^(flux|argocd|helm|Helm|Kustomization|HelmRelease|Application|ApplicationSet)$|fluxcd\\.io|argocd\\.argoproj\\.io|helm\\.sh/';

exports.NO_TOOL_NAMES = [
  `Literal[value=${TOOL_WORDS}]`,
  `TemplateElement[value.raw=${TOOL_WORDS}]`,
].map(selector => ({
  selector,
  message: "Only the core's tools/ knows a particular tool. Use RELEASE_KINDS, or add to Tool.",
}));

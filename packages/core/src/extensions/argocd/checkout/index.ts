import {
  groupBy,
  isKind,
  joinPath,
  lenientList,
  type Checkout,
  type CheckoutReader,
  type Fields,
  type Manifest,
  type RawObject,
  type Target,
} from '../../../extension';
import { APPLICATION_HEALTH_CHECK, ARGOCD_CONFIG } from '../config';
import { APPLICATION, APPLICATION_SET, ARGOCD_ANNOTATIONS, isApplication } from '../kinds';
import { renderApplication, sourcesOf, targetIn } from './application';
import { generateApplications, withSteps } from './applicationSet';
import { fixedPart } from './generators';
import { syncOrderOf } from './syncOrder';

function targetOf(source: Fields, path = source.string('path')): Target[] {
  const isGit = source.has('repoURL') && !source.has('chart');
  return isGit && path ? [targetIn(source, fixedPart(path))] : [];
}

function generatorTargets(holder: Fields): Target[] {
  return lenientList(holder, 'generators').flatMap(generator => [
    ...generatorTargets(generator.at('matrix')),
    ...['directories', 'files']
      .flatMap(key => lenientList(generator, 'git', key))
      .filter(entry => !entry.isTrue('exclude'))
      .flatMap(entry => targetOf(generator.at('git'), entry.string('path'))),
  ]);
}

/** argocd-cm is seldom a manifest. Its keys are in the values of a remote chart, or in a patch of a remote base. */
function impliedConfig(manifests: readonly Manifest[], checkout: Checkout): RawObject[] {
  const app = manifests.find(isApplication);
  if (!app) return [];
  const hasCheck = checkout.mentions(/argoproj\.io[_/]Application["']?:\s*(\||>|\n\s*health\.lua)/);
  const isDeclared = manifests.some(
    each => isKind(each, ARGOCD_CONFIG) && each.name === ARGOCD_CONFIG.onlyName,
  );
  if (
    isDeclared ||
    !(hasCheck || checkout.mentions(/(name|chart): *["']?argo-cd\b|argo-cd\/.*manifests/))
  )
    return [];
  const metadata = { name: ARGOCD_CONFIG.onlyName, namespace: app.namespace };
  return [
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata,
      data: hasCheck ? { [APPLICATION_HEALTH_CHECK]: 'present' } : {},
    },
  ];
}

export const argocdCheckout: CheckoutReader = {
  marker: /^kind: *["']?Application(Set)?["']?\s*(#|$)/m,

  targets(manifest) {
    const spec = manifest.object.at('spec');
    if (isApplication(manifest)) return sourcesOf(spec).flatMap(source => targetOf(source));
    if (!isKind(manifest, APPLICATION_SET)) return [];
    const templated = sourcesOf(spec.at('template', 'spec')).flatMap(source => targetOf(source));
    return [...generatorTargets(spec), ...templated].filter(({ path }) => path !== '.');
  },

  standIn(path, files, checkout) {
    const isBuilt = checkout.kustomizationIn(path) ?? checkout.typeOf(joinPath(path, 'Chart.yaml'));
    // Releases in subfolders of a plain folder count only where it has none of its own.
    const recurse = !isBuilt && files.every(file => joinPath(file, '..') !== path);
    const names = files.map(file => (path === '.' ? file : file.slice(path.length + 1)));
    return {
      apiVersion: `${APPLICATION.group}/v1alpha1`,
      kind: APPLICATION.kind,
      metadata: { name: 'root-folder', namespace: 'argocd' },
      spec: {
        source: { path, directory: recurse ? { recurse, include: `{${names}}` } : {} },
        destination: { namespace: 'argocd' },
        syncPolicy: { automated: { prune: true } },
      },
    };
  },

  render: renderApplication,

  generate: (manifest, checkout) =>
    isKind(manifest, APPLICATION_SET) ? generateApplications(manifest, checkout) : undefined,

  keepAdvice: `annotate it with ${ARGOCD_ANNOTATIONS.syncOptions}: Prune=false,Delete=false`,

  status: applied => ({
    resources: applied.map(manifest => {
      const { group, kind, namespace, name } = manifest;
      const { isHook, wave } = syncOrderOf(manifest);
      return { group, kind, namespace, name, status: 'Synced', hook: isHook, syncWave: wave };
    }),
  }),

  implied: (manifests, checkout) => [
    ...impliedConfig(manifests, checkout),
    ...[...groupBy(manifests.filter(isApplication), ({ madeBy }) => madeBy)].flatMap(
      ([set, made]) => (set ? withSteps(set, made) : []),
    ),
  ],
};

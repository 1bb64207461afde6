import { toError } from '@backstage/errors';
import { parseSelector, type Selector } from '@gitops-health/core';
import { ANNOTATIONS, parseRef } from '@gitops-health/plugin-gitops-common';
import type { PeerSettings } from '../config/readSettings';

/** Matches releases by their own object. Every field that is given must fit. */
export interface ReleaseRule {
  type: 'release';
  kind: string;
  name?: string;
  namespace?: string;
  selector?: Selector;
  project?: string;
  cluster?: string;
  /** Argo CD instances, each the name or an alias of a cluster. */
  instances?: string[];
  /** The path by which Roadie's plugin reaches one instance. It counts if it is a cluster's alias. */
  proxyUrl?: string;
  /** Asked for a name with no namespace, Argo CD looks in its own. */
  inControllerNamespace?: boolean;
}

/** Matches as the Kubernetes plugin does: by the labels of a release or of its workloads. */
export interface LabelRule {
  type: 'labels';
  selector: Selector;
  namespace?: string;
  cluster?: string;
  /** If given, the cluster must be one of these Resources of the catalog. */
  dependsOn?: string[];
}

export type Rule = ReleaseRule | LabelRule;

export type Annotations = Readonly<Record<string, string | undefined>>;

export const DEFAULT_PROXY_URL = '/argocd/api';

const MAX_REFS = 500;

/** Reads an entity's annotations. One that cannot be read gives a warning, and costs only itself. */
export function parseRules(
  annotations: Annotations,
  resources: string[],
  peers: PeerSettings,
): { rules: Rule[]; warnings: string[] } {
  const warnings: string[] = [];
  const rules = [
    ...namedRules(annotations, warnings),
    ...argoRules(annotations, peers, warnings),
    ...labelRules(annotations, resources, peers, warnings),
  ];
  return { rules, warnings };
}

export function splitList(value: string | undefined): string[] {
  return (value ?? '')
    .split(',')
    .map(item => item.trim())
    .filter(Boolean);
}

function namedRules(annotations: Annotations, warnings: string[]): Rule[] {
  const refs = splitList(annotations[ANNOTATIONS.releases]);
  if (refs.length > MAX_REFS) {
    warnings.push(`${ANNOTATIONS.releases}: only the first ${MAX_REFS} refs are read.`);
  }
  return refs.slice(0, MAX_REFS).flatMap((ref): Rule[] => {
    const parts = parseRef(ref);
    if (parts?.namespace) return [{ type: 'release', ...parts }];
    warnings.push(`${ANNOTATIONS.releases}: "${ref}" is not [cluster:]Kind/namespace/name.`);
    return [];
  });
}

function argoRules(annotations: Annotations, peers: PeerSettings, warnings: string[]): Rule[] {
  const name = annotations[ANNOTATIONS.argoAppName];
  const project = annotations[ANNOTATIONS.argoProjectName];
  const instances = splitList(annotations[ANNOTATIONS.argoInstanceName]);
  const proxyUrl = annotations[ANNOTATIONS.argoProxyUrl] ?? DEFAULT_PROXY_URL;
  const filter: ReleaseRule = {
    type: 'release',
    // eslint-disable-next-line no-restricted-syntax -- these are the Argo CD plugin's annotations
    kind: 'Application',
    project,
    namespace: peers.argoAppNamespace ? annotations[ANNOTATIONS.argoAppNamespace] : undefined,
    instances: instances.length > 0 ? instances : undefined,
    proxyUrl: peers.argoProxyUrl && instances.length === 0 ? proxyUrl : undefined,
  };
  if (!name && !annotations[ANNOTATIONS.argoAppSelector]) return project ? [filter] : [];
  const selector = readSelector(annotations, ANNOTATIONS.argoAppSelector, warnings);
  const named = { ...filter, name, inControllerNamespace: !filter.namespace };
  return [...(name ? [named] : []), ...(selector ? [{ ...filter, selector }] : [])];
}

function labelRules(
  annotations: Annotations,
  resources: string[],
  peers: PeerSettings,
  warnings: string[],
): Rule[] {
  const id = annotations[ANNOTATIONS.kubernetesId];
  let selector: Selector | undefined;
  if (annotations[ANNOTATIONS.kubernetesLabelSelector]) {
    selector = readSelector(annotations, ANNOTATIONS.kubernetesLabelSelector, warnings);
  } else if (id) {
    selector = [{ key: ANNOTATIONS.kubernetesId, operator: 'In', values: [id] }];
  }
  if (!selector) return [];
  return [
    {
      type: 'labels',
      selector,
      namespace: annotations[ANNOTATIONS.kubernetesNamespace],
      cluster: peers.kubernetesCluster ? annotations[ANNOTATIONS.kubernetesCluster] : undefined,
      dependsOn: peers.kubernetesDependsOn ? resources : undefined,
    },
  ];
}

function readSelector(
  annotations: Annotations,
  annotation: string,
  warnings: string[],
): Selector | undefined {
  const value = annotations[annotation];
  if (!value) return undefined;
  try {
    const selector = parseSelector(value);
    if (selector.length > 0) return selector;
    warnings.push(`${annotation}: the selector is empty.`);
  } catch (error) {
    warnings.push(`${annotation}: ${toError(error).message}`);
  }
  return undefined;
}

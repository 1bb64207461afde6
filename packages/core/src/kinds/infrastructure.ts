// What workloads stand on: these explain a fault, and are seldom one themselves.
import type { KindSpec } from '../store/KindSpec';
import { conditionIs } from '../store/record';
import { editedAt, trimBackend, type Backend } from './traffic';

export interface WebhooksData {
  /** With `failsOpen`, a request goes through when the webhook does not answer. */
  webhooks: { name: string; service?: Backend; failsOpen: boolean }[];
  editedAt?: number;
}

export interface CrdData {
  group: string;
  kind: string;
  plural: string;
  served: string[];
}

const NO_DATA = Object.freeze({});

export function webhookKey(cluster: string, name: string): string {
  return `webhook:${cluster}/${name}`;
}

export function crdKey(cluster: string, group: string, kind: string): string {
  return `crd:${cluster}/${group}/${kind}`;
}

export const NAMESPACE: KindSpec = {
  group: '',
  kind: 'Namespace',
  plural: 'namespaces',
  namespaced: false,
  role: 'base',
  cost: 'An annotation on a namespace cannot confirm an entity’s claim.',
  trim: () => NO_DATA,
};

export function unusableNodesKey(cluster: string): string {
  return `unusable-nodes:${cluster}`;
}

export const NODE: KindSpec<{ cordoned: boolean }> = {
  group: '',
  kind: 'Node',
  plural: 'nodes',
  namespaced: false,
  role: 'base',
  cost: 'Pods on a dead node are not traced to it.',
  conditions: ['Ready'],
  trim: node => ({ cordoned: node.isTrue('spec', 'unschedulable') }),
  indexKeys: node =>
    node.data.cordoned || !conditionIs(node, 'Ready', 'True')
      ? [unusableNodesKey(node.cluster)]
      : [],
};

export const CRD: KindSpec<CrdData> = {
  group: 'apiextensions.k8s.io',
  kind: 'CustomResourceDefinition',
  plural: 'customresourcedefinitions',
  namespaced: false,
  role: 'base',
  large: true,
  cost: 'Custom resources are not linked to the release that brings their definition.',
  conditions: ['Established', 'NamesAccepted'],
  trim: crd => ({
    group: crd.word('spec', 'group') ?? '',
    kind: crd.word('spec', 'names', 'kind') ?? '',
    plural: crd.word('spec', 'names', 'plural') ?? '',
    served: crd
      .list('spec', 'versions')
      .flatMap(version => (version.isTrue('served') && version.word('name')) || []),
  }),
  indexKeys: ({ cluster, data }) => [crdKey(cluster, data.group, data.kind)],
};

function webhookKind(kind: string): KindSpec<WebhooksData> {
  return {
    group: 'admissionregistration.k8s.io',
    kind,
    plural: `${kind.toLowerCase()}s`,
    namespaced: false,
    role: 'base',
    cost: 'A webhook that does not answer is not traced to its configuration.',
    trim: object => ({
      webhooks: object.list('webhooks').map(webhook => ({
        name: webhook.string('name') ?? '',
        service: trimBackend(webhook.at('clientConfig', 'service')),
        failsOpen: webhook.string('failurePolicy') === 'Ignore',
      })),
      editedAt: editedAt(object),
    }),
    indexKeys: ({ cluster, data }) => data.webhooks.map(({ name }) => webhookKey(cluster, name)),
  };
}

export const WEBHOOK_KINDS: readonly KindSpec<WebhooksData>[] = [
  webhookKind('ValidatingWebhookConfiguration'),
  webhookKind('MutatingWebhookConfiguration'),
];

// Two teams in two clusters. Alice is in team-a, Bob in team-b, and Olga is on call.
import type { Entity } from '@backstage/catalog-model';
import { application, gitRepository, kustomization, namespace, workload } from './objects';
import type { Raw } from './objects';

export const ID = 'backstage.io/kubernetes-id';

export const GROUPS: Record<string, string> = { alice: 'team-a', bob: 'team-b', olga: 'on-call' };

export const CHECKOUT = 'production:Application/argocd/checkout';
export const SEARCH = 'production:Application/argocd/search';
export const STRAY = 'production:Application/argocd/stray';
export const APPS = 'production:Kustomization/flux-system/apps';
export const DATABASE = 'production:Kustomization/flux-system/ledger-db';
export const ORDERS = 'production:Kustomization/flux-system/orders';

export function component(
  name: string,
  annotations: Record<string, string>,
  { owner = 'team-a', system }: { owner?: string; system?: string } = {},
): Entity {
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Component',
    metadata: { name, namespace: 'default', annotations },
    spec: { type: 'service', lifecycle: 'production', owner, ...(system && { system }) },
    relations: [
      { type: 'ownedBy', targetRef: `group:default/${owner}` },
      ...(system ? [{ type: 'partOf', targetRef: `system:default/${system}` }] : []),
    ],
  };
}

export const ENTITIES: Entity[] = [
  component('checkout', { 'argocd/app-name': 'checkout' }, { system: 'shop' }),
  component('search', { 'argocd/app-name': 'search' }),
  component('orders', { 'gitops-health.dev/releases': 'Kustomization/flux-system/orders' }),
  component('storefront', { [ID]: 'web' }),
  component('blog', { [ID]: 'blog' }, { system: 'shop' }),
  component('mailer', { [ID]: 'mailer' }, { owner: 'team-b', system: 'shop' }),
  component('ledger-db', { [ID]: 'ledger-db' }, { owner: 'team-b' }),
  component('chekout', { 'argocd/app-name': 'chekout' }),
  { ...component('shop', {}), kind: 'System', spec: { owner: 'team-a' } },
  {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Group',
    metadata: { name: 'team-b', namespace: 'default' },
    spec: { type: 'team', children: [] },
  },
];

function production(): Raw[] {
  const checkout = workload('checkout/checkout', { crashes: true });
  const search = workload('search/search', { crashes: true });
  const stray = workload('stray/stray', { crashes: true });
  const orders = workload('orders/orders');
  const database = workload('data/ledger-db', { crashes: true, labels: { [ID]: 'ledger-db' } });
  const apps = [
    ...workload('apps/web', { crashes: true, labels: { [ID]: 'web' } }),
    ...workload('apps/blog', { labels: { [ID]: 'blog' } }),
    ...workload('apps/mailer', {
      crashes: true,
      labels: { [ID]: 'mailer' },
      annotations: { 'gitops-health.dev/owners': 'team-b' },
    }),
  ];
  return [
    ...[checkout, search, stray, orders, database, apps].flat(),
    gitRepository(),
    namespace('flux-system', { 'gitops-health.dev/owners': 'team-a' }),
    application('checkout', checkout, {
      annotations: { 'gitops-health.dev/entities': 'checkout' },
    }),
    application('search', search),
    application('stray', stray),
    kustomization('apps', apps),
    kustomization('ledger-db', database, { unhealthy: true, labels: { [ID]: 'ledger-db' } }),
    kustomization('orders', orders, { waitsFor: 'ledger-db' }),
  ];
}

function staging(): Raw[] {
  const checkout = workload('checkout/checkout');
  const search = workload('search/search', { crashes: true });
  return [...checkout, ...search, application('checkout', checkout), application('search', search)];
}

export const CLUSTERS: Record<string, Raw[]> = { production: production(), staging: staging() };

export function podOf(path: string): string {
  return `production:Pod/${path}-5d8f7-x1`;
}

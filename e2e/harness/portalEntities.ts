export interface CatalogEntity {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string; annotations?: Record<string, string> };
  spec?: Record<string, unknown>;
}

const apiVersion = 'backstage.io/v1alpha1';

export function component(
  name: string,
  annotations: Record<string, string>,
  spec: { owner?: string; system?: string } = {},
): CatalogEntity {
  return {
    apiVersion,
    kind: 'Component',
    metadata: { name, annotations },
    spec: { type: 'service', lifecycle: 'production', owner: 'team-a', ...spec },
  };
}

export function system(name: string, owner = 'team-a'): CatalogEntity {
  return { apiVersion, kind: 'System', metadata: { name }, spec: { owner } };
}

/** The Users and Groups that a list of memberships implies. */
export function organisation(users: Record<string, string[]>): CatalogEntity[] {
  const groups = new Set(Object.values(users).flat());
  return [
    ...Object.entries(users).map(([name, memberOf]) => ({
      apiVersion,
      kind: 'User',
      metadata: { name },
      spec: { memberOf },
    })),
    ...[...groups].map(name => ({
      apiVersion,
      kind: 'Group',
      metadata: { name },
      spec: { type: 'team', children: [] },
    })),
  ];
}

export function pathOf({ kind, metadata }: CatalogEntity): string {
  return `${kind}/${metadata.namespace ?? 'default'}/${metadata.name}`.toLowerCase();
}

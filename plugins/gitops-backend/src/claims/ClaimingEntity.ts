import {
  DEFAULT_NAMESPACE,
  RELATION_DEPENDS_ON,
  RELATION_OWNED_BY,
  RELATION_PART_OF,
  stringifyEntityRef,
  type Entity,
} from '@backstage/catalog-model';
import { ANNOTATIONS } from '@gitops-health/plugin-gitops-common';
import type { PeerSettings } from '../config/readSettings';
import { parseRules, type Annotations, type Rule } from './rules';

/** What is kept of a catalog entity. */
export interface ClaimingEntity {
  entityRef: string;
  name: string;
  title?: string;
  owners: string[];
  partOf: string[];
  /** Those that bear on releases, trimmed, and without the empty ones. */
  annotations: Annotations;
  rules: Rule[];
  warnings: string[];
}

/** The fields of an entity that `toClaimingEntity` reads. */
export const ENTITY_FIELDS = [
  'kind',
  'metadata.namespace',
  'metadata.name',
  'metadata.title',
  'relations',
  ...Object.values(ANNOTATIONS).map(annotation => `metadata.annotations.${annotation}`),
];

export function toClaimingEntity(entity: Entity, peers: PeerSettings): ClaimingEntity {
  const annotations: Record<string, string> = {};
  for (const annotation of Object.values(ANNOTATIONS)) {
    const value: unknown = entity.metadata.annotations?.[annotation];
    if (typeof value === 'string' && value.trim()) annotations[annotation] = value.trim();
  }
  const related = (type: string): string[] =>
    (entity.relations ?? [])
      .filter(relation => relation.type === type)
      .map(relation => relation.targetRef.toLocaleLowerCase('en-US'));
  const { namespace = DEFAULT_NAMESPACE } = entity.metadata;
  const resource = `resource:${namespace.toLocaleLowerCase('en-US')}/`;
  const resources = related(RELATION_DEPENDS_ON)
    .filter(ref => ref.startsWith(resource))
    .map(ref => ref.slice(resource.length));
  return {
    entityRef: stringifyEntityRef(entity),
    name: entity.metadata.name,
    title: entity.metadata.title,
    owners: related(RELATION_OWNED_BY),
    partOf: related(RELATION_PART_OF),
    annotations,
    ...parseRules(annotations, resources, peers),
  };
}

import {
  DEFAULT_NAMESPACE,
  RELATION_DEPENDS_ON,
  RELATION_OWNED_BY,
  RELATION_PART_OF,
  stringifyEntityRef,
  type Entity,
} from '@backstage/catalog-model';
import { ANNOTATIONS } from '@gitops-health/plugin-gitops-common';
import { LRUCache } from 'lru-cache';
import type { PeerSettings } from '../config/readSettings';
import { parseRules, type Annotations, type Rule } from './rules';

/** An entity's rules take more memory than all the rest of it, and microseconds to parse again. */
const parsed = new LRUCache<ClaimingEntity, ReturnType<typeof parseRules>>({ max: 1_000 });

/** What is kept of a catalog entity. */
export class ClaimingEntity {
  readonly entityRef: string;
  readonly name: string;
  readonly title?: string;
  readonly owners: string[];
  readonly partOf: string[];
  /** Those that bear on releases, trimmed, and without the empty ones. */
  readonly annotations: Annotations;
  /** The names of the Resources in its own namespace that it depends on. */
  private readonly resources: string[];

  constructor(
    entity: Pick<Entity, 'kind' | 'metadata' | 'relations'>,
    private readonly peers: PeerSettings,
  ) {
    const { namespace = DEFAULT_NAMESPACE, name, title } = entity.metadata;
    const related = (type: string): string[] =>
      (entity.relations ?? [])
        .filter(relation => relation.type === type)
        .map(relation => relation.targetRef.toLocaleLowerCase('en-US'));
    const resource = `resource:${namespace.toLocaleLowerCase('en-US')}/`;
    this.entityRef = stringifyEntityRef({ kind: entity.kind, namespace, name });
    this.name = name;
    this.title = title;
    this.owners = related(RELATION_OWNED_BY);
    this.partOf = related(RELATION_PART_OF);
    this.annotations = releaseAnnotations(entity.metadata);
    this.resources = related(RELATION_DEPENDS_ON)
      .filter(ref => ref.startsWith(resource))
      .map(ref => ref.slice(resource.length));
  }

  /** Equal on each call, but not always the same objects. */
  get rules(): Rule[] {
    return this.parse().rules;
  }

  get warnings(): string[] {
    return this.parse().warnings;
  }

  private parse(): ReturnType<typeof parseRules> {
    let found = parsed.get(this);
    if (!found)
      parsed.set(this, (found = parseRules(this.annotations, this.resources, this.peers)));
    return found;
  }
}

/** The fields of an entity that `ClaimingEntity` reads. */
export const ENTITY_FIELDS = [
  'kind',
  'metadata.namespace',
  'metadata.name',
  'metadata.title',
  'relations',
  ...Object.values(ANNOTATIONS).map(annotation => `metadata.annotations.${annotation}`),
];

function releaseAnnotations(metadata: Entity['metadata']): Annotations {
  const annotations: Record<string, string> = {};
  for (const annotation of Object.values(ANNOTATIONS)) {
    const value: unknown = metadata.annotations?.[annotation];
    if (typeof value === 'string' && value.trim()) annotations[annotation] = value.trim();
  }
  return annotations;
}

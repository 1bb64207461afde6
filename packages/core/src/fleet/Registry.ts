import type { Extension } from '../extension/Extension';
import { BUILT_IN_EXTENSIONS } from '../extensions';
import { isJudgedByConvention } from '../health/judgeObject';
import { fallbackKind, KUBERNETES_KINDS } from '../health/kubernetesKinds';
import type { Reason } from '../health/Reason';
import { REASONS } from '../health/reasons';
import { formatRef, parseRef } from '../model';
import type { Release } from '../release/Release';
import type { ReleaseKind, Tool } from '../release/Tool';
import { GENERAL_RULES } from '../rules';
import type { Rule } from '../rules/Rule';
import { Kinds } from '../store/Kinds';
import { idOf, kindKey, type ObjectId, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { InputError, messageOf } from '../util/errors';
import { contained } from './contain';

/** A kind that the ref of a release can have. @public */
export interface ReleaseKindInfo {
  tool: string;
  /** As it is spelt in a ref. */
  kind: string;
  /** False where no object has this kind. */
  isObject: boolean;
  /** The kinds that must be readable for its releases to be found. */
  shownBy: readonly string[];
  /** Where no object has this kind: the kinds in which the tool records its releases. */
  recordKinds: readonly string[];
}

/** All the kinds, tools, rules and reasons: those of Kubernetes, the built-in extensions and the given ones. @public */
export class Registry {
  readonly kinds: Kinds;
  readonly tools: readonly Tool[];
  readonly rules: readonly Rule[];
  readonly reasons: readonly Reason[];
  readonly releaseKinds: readonly ReleaseKindInfo[];
  private readonly byRefKind = new Map<string, { tool: Tool; kind: ReleaseKind }>();
  private readonly refKinds = new Map<string, string>();

  /** Throws if two extensions bring the same kind, tool or rule. */
  constructor(extensions: readonly Extension[] = []) {
    const core: Extension = {
      name: 'core',
      kinds: KUBERNETES_KINDS,
      rules: GENERAL_RULES,
      reasons: REASONS,
    };
    const all = [...BUILT_IN_EXTENSIONS, core, ...extensions.map(contained)];
    this.tools = withUniqueNames(
      'tool',
      all.flatMap(({ tools = [] }) => tools),
    );
    this.rules = withUniqueNames(
      'rule',
      all.flatMap(({ rules = [] }) => rules),
    );
    this.reasons = all.flatMap(({ reasons = {} }) => Object.values(reasons));

    for (const tool of this.tools) {
      for (const kind of tool.releases) {
        const refKind = this.byRefKind.has(kind.kind) ? `${kind.kind}.${kind.group}` : kind.kind;
        this.byRefKind.set(refKind, { tool, kind });
        this.refKinds.set(kindKey(kind), refKind);
      }
    }
    const reported = [...this.byRefKind].filter(([, { kind }]) => !kind.barrier);
    this.releaseKinds = reported.map(([refKind, { tool, kind }]) => ({
      tool: tool.name,
      kind: refKind,
      isObject: !kind.shownBy,
      shownBy: (kind.shownBy ?? [kind]).map(each => each.kind),
      recordKinds: kind.shownBy
        ? (all.find(({ tools }) => tools?.includes(tool))?.kinds ?? []).map(each => each.kind)
        : [],
    }));
    const conditions = [...all].reverse().flatMap(each => each.conditions ?? []);
    this.kinds = new Kinds({
      specs: all.flatMap(({ kinds = [] }) => kinds),
      fallback: fallbackKind,
      releases: new Map(reported.map(([refKind, { kind }]) => [kindKey(kind), refKind])),
      marks: this.tools,
      conditions,
    });
    const unused = conditions.find(rule => !isJudgedByConvention(this.kinds, rule));
    if (unused) {
      throw new InputError(
        `The condition ${unused.type} of ${kindKey(unused)} cannot be used: conditions apply only to custom resources that have no health check of their own.`,
      );
    }
  }

  /** The tool, the kind and the object that a release's ref stands for. */
  resolve(ref: string): { tool: Tool; kind: ReleaseKind; id: ObjectId } | undefined {
    const { cluster = '', kind = '', namespace = '', name = '' } = parseRef(ref) ?? {};
    const found = this.byRefKind.get(kind);
    return found && { ...found, id: idOf(found.kind, cluster, namespace, name) };
  }

  /** The refs of the releases that may exist because of this record. */
  releasesOf(record: ObjectRecord): string[] {
    const shown = this.tools.flatMap(tool => tool.releasesShownBy?.(record) ?? []);
    return [record, ...shown].flatMap(id => {
      const kind = this.refKinds.get(kindKey(id));
      return kind ? formatRef({ ...id, kind }) : [];
    });
  }

  /** Gives undefined where the ref is not, or is no longer, a release. */
  describe(view: View, ref: string): Release | undefined {
    const found = this.resolve(ref);
    const description = found?.kind.describe(view, found.id);
    if (!found || !description) return undefined;
    const { tool, kind, id } = found;
    const release = {
      ...description,
      ref,
      tool,
      id: description.record ?? id,
      barrier: kind.barrier,
    };
    for (const other of kind.shownBy ? this.tools : []) {
      try {
        if (other.hasAdopted?.(view, release)) return undefined;
      } catch (error) {
        const note = `It is not known whether ${other.title} manages it: ${messageOf(error)}.`;
        release.notes = [...(release.notes ?? []), note];
      }
    }
    return release;
  }
}

function withUniqueNames<T extends { name: string }>(what: string, items: T[]): T[] {
  const twin = items.find((item, at) => items.findIndex(({ name }) => name === item.name) < at);
  if (twin) throw new InputError(`Two extensions bring a ${what} named ${twin.name}.`);
  return items;
}

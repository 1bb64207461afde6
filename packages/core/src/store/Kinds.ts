import { InputError } from '../util/errors';
import type { ConditionRule } from './ConditionRule';
import type { KindSpec } from './KindSpec';
import {
  isCustomGroup,
  isKind,
  kindKey,
  refOf,
  type GroupKind,
  type Labels,
  type ObjectId,
} from './record';

export interface KindsOptions {
  specs: readonly KindSpec[];
  /** Gives the row for a custom kind that has none of its own. */
  fallback(kind: GroupKind): KindSpec;
  /** The kinds whose objects are releases, each with its spelling in a ref. */
  releases: ReadonlyMap<string, string>;
  marks: readonly ToolMarks[];
  conditions: readonly ConditionRule[];
}

/** What a tool leaves on the objects that it applies. @public */
export interface ToolMarks {
  /** The annotations to keep. Others are dropped, since they may hold secrets. */
  annotations?: readonly string[];
  /** The field managers under which it applies objects. */
  managers?: RegExp;
  /** The finalizers that it removes itself. */
  finalizers?: RegExp;
}

/** The table of the kinds that are read. It drives watches, dumps, snapshots, roles and `doctor`. @public */
export class Kinds {
  /** Those that are always read, the most important first. */
  readonly all: readonly KindSpec[];
  private readonly table = new Map<string, KindSpec>();
  private readonly annotations: ReadonlySet<string>;

  /** @internal */
  constructor(private readonly options: KindsOptions) {
    this.all = options.specs.filter(({ role }) => role !== 'dumps-only');
    this.annotations = new Set(options.marks.flatMap(({ annotations = [] }) => annotations));
    for (const spec of options.specs) {
      if (this.has(spec)) throw new InputError(`Two extensions read the kind ${kindKey(spec)}.`);
      this.table.set(kindKey(spec), spec);
    }
  }

  has(kind: GroupKind): boolean {
    return this.table.has(kindKey(kind));
  }

  spec(kind: GroupKind): KindSpec {
    return this.table.get(kindKey(kind)) ?? this.options.fallback(kind);
  }

  isRead(kind: GroupKind): boolean {
    return this.has(kind) || isCustomGroup(kind.group);
  }

  /** Whether every object of this kind is kept, so that one that is not there is missing. */
  isReadWhole(kind: GroupKind): boolean {
    const spec = this.table.get(kindKey(kind));
    if (!spec) return isCustomGroup(kind.group);
    return (
      spec.role !== 'dumps-only' && !spec.labelSelector && !spec.fieldSelectors && !spec.onlyName
    );
  }

  /** Whether it is an operator's resource, which may stand for anything, Pods included. */
  isCustom(kind: GroupKind): boolean {
    const role = this.table.get(kindKey(kind))?.role ?? 'custom';
    return role === 'custom' && isCustomGroup(kind.group) && !this.isRelease(kind);
  }

  /** Whether objects of this kind are releases themselves. */
  isRelease(kind: GroupKind): boolean {
    return this.options.releases.has(kindKey(kind));
  }

  /** As `refOf`, but with the API group where two tools have kinds of one name: `Application.example.com/shop/web`. */
  releaseRef(id: ObjectId): string {
    const kind = this.options.releases.get(kindKey(id)) ?? id.kind;
    return refOf(kind === id.kind ? id : { ...id, kind });
  }

  conditionRules(kind: GroupKind): ConditionRule[] {
    return this.options.conditions.filter(rule => isKind(rule, kind));
  }

  keepsAnnotation(key: string): boolean {
    return this.annotations.has(key);
  }

  /** Whether several tools have marked an object, so that only its field managers tell who applies it now. */
  isContested(annotations: Labels): boolean {
    const marked = this.options.marks.filter(tool =>
      tool.annotations?.some(key => key in annotations),
    );
    return marked.length > 1;
  }

  /** Whether a field manager applies objects, and so is not their controller. */
  isApplier(manager: string): boolean {
    return (
      manager.startsWith('kubectl') ||
      this.options.marks.some(({ managers }) => managers?.test(manager))
    );
  }

  isToolFinalizer(name: string): boolean {
    return this.options.marks.some(({ finalizers }) => finalizers?.test(name));
  }
}

import { formatRef, type KindCoverage } from '../../model';
import { Fields, isMap } from '../../store/Fields';
import type { Kinds } from '../../store/Kinds';
import { groupOf, kindKey, objectKey, type GroupKind, type RawObject } from '../../store/record';
import { nameOf } from '../intake';
import { objectsAt, textAt, valueAt } from '../json';
import { unusable } from './advice';
import { inspect } from './inspect';
import { refuseCommonMistakes, withoutNoise } from './mistakes';
import { parseJson } from './parseJson';
import { parseYaml } from './parseYaml';

export interface Skipped {
  object: string;
  message: string;
}

const TWO_LIVES =
  'The object appears with two different UIDs, and only one copy is used. Are these dumps of different clusters?';

/** The objects of some files, each once, whatever their form and order. */
export class DumpContents {
  readonly objects = new Map<string, { kind: GroupKind; raw: RawObject }>();
  readonly skipped: Skipped[] = [];
  /** The first file of which something was left out. */
  damaged?: string;
  newest = 0;
  private readonly kinds = new Map<string, GroupKind>();

  private readonly spellings: Map<string, string>;

  constructor(private readonly table: Kinds) {
    this.spellings = new Map(table.all.map(spec => [kindKey(spec).toLowerCase(), spec.kind]));
  }

  /** Gives false for a file that holds nothing of Kubernetes. Adds nothing of one for which it throws. */
  read(file: string, original: string): boolean {
    const text = withoutNoise(original);
    refuseCommonMistakes(file, text, original);
    const { values, errors } = parseJson(file, text) ?? parseYaml(file, text);
    const newest = inspect(file, values, text.length);
    if (values.some(value => textAt(value, 'apiVersion').startsWith('meta.k8s.io/'))) {
      throw unusable(file, 'is a table from the API, which leaves out nearly all of each object.');
    }
    if (!values.flat().some(value => isOfKubernetes(this.table, value))) {
      if (errors.length > 0) throw unusable(file, `cannot be read: ${errors[0].message}`);
      return false;
    }
    for (const { line, message } of errors) this.leaveOut(file, message, `, line ${line}`);
    this.newest = Math.max(this.newest, newest);
    let count = 0;
    for (const item of this.itemsOf(values)) {
      count += 1;
      const fault = identityError(item, this.spellings);
      if (fault) this.leaveOut(file, fault, `, item ${count}`);
      else this.add(item as RawObject);
    }
    return true;
  }

  leaveOut(file: string, message: string, place = ''): void {
    this.damaged ??= file;
    this.skipped.push({ object: file + place, message });
  }

  /** A kind is covered if any object of it is there. Pods cover the built-in workloads, except kinds that they show were left out. */
  coverage(): KindCoverage[] {
    const owners = new Set(
      [...this.objects.values()]
        .filter(({ raw }) => raw.kind === 'Pod' && !textAt(raw, 'metadata', 'deletionTimestamp'))
        .flatMap(({ raw }) => objectsAt(raw, 'metadata', 'ownerReferences'))
        .map(owner => owner.kind),
    );
    if (!this.kinds.has('apps/ReplicaSet') && owners.has('ReplicaSet')) owners.add('Deployment');
    const workloads = this.kinds.has('/Pod')
      ? this.table.all.filter(spec => spec.workload && !owners.has(spec.kind))
      : [];
    const covered = new Map([...this.kinds.values(), ...workloads].map(k => [kindKey(k), k]));
    return [...covered.keys()].sort().map(key => {
      const { group, kind } = covered.get(key)!;
      return { group, kind, state: 'current' };
    });
  }

  /** Notes on the objects that create releases, if there is no release. */
  loneGenerators(): Skipped[] {
    if ([...this.kinds.values()].some(kind => this.table.isRelease(kind))) return [];
    return [...this.objects.values()].flatMap(({ kind, raw }) => {
      const message = this.table.spec(kind).describeAlone?.(new Fields(raw));
      return message ? { object: formatRef(nameOf(raw, kind)), message } : [];
    });
  }

  private *itemsOf(value: unknown, list?: RawObject): Generator<unknown> {
    if (Array.isArray(value)) {
      for (const item of value) yield* this.itemsOf(item, list);
    } else if (!isMap(value)) {
      if (value !== null && value !== undefined) yield value;
    } else if (isList(value)) {
      const { apiVersion, kind } = itemTypeOf(value) ?? {};
      if (apiVersion && kind) this.cover(apiVersion, kind);
      yield* this.itemsOf(value.items, value);
    } else {
      yield value.kind
        ? value
        : { ...(itemTypeOf(list) ?? typeByShape(this.table, value)), ...value };
    }
  }

  private add(raw: RawObject): void {
    const kind = this.cover(raw.apiVersion as string, raw.kind as string);
    const key = objectKey({ cluster: '', ...nameOf(raw, kind) });
    const known = this.objects.get(key);
    if (known && !isSameObject(raw, known.raw)) {
      this.skipped.push({ object: formatRef(nameOf(raw, kind)), message: TWO_LIVES });
    }
    if (!known || isNewer(raw, known.raw)) this.objects.set(key, { kind, raw });
  }

  private cover(apiVersion: string, name: string): GroupKind {
    // This group serves the core group's events again.
    const kind = { group: groupOf(apiVersion).replace(/^events\.k8s\.io$/, ''), kind: name };
    if (!this.kinds.has(kindKey(kind))) this.kinds.set(kindKey(kind), kind);
    return this.kinds.get(kindKey(kind))!;
  }
}

/** A folder may also hold a Chart.yaml, a kustomization.yaml or a package.json. */
function isOfKubernetes(table: Kinds, value: unknown): boolean {
  if (!isMap(value)) return false;
  const typed = 'kind' in value || 'apiVersion' in value || typeByShape(table, value) !== undefined;
  return isList(value) || (typed && ('metadata' in value || 'spec' in value));
}

function identityError(raw: unknown, spellings: Map<string, string>): string | undefined {
  if (!isMap(raw)) return 'It is a single value, not a Kubernetes object.';
  const kind = textAt(raw, 'kind').slice(0, 63);
  const lacking = [['apiVersion'], ['kind'], ['metadata', 'name']].find(at => !textAt(raw, ...at));
  if (lacking) return `${kind || 'An object'} has no ${lacking.join('.')}.`;
  const namespace = textAt(raw, 'metadata', 'namespace').slice(0, 63);
  if (!/^[-a-z0-9]*$/.test(namespace)) return `"${namespace}" is not the name of a namespace.`;
  const known = spellings.get(`${groupOf(raw.apiVersion as string)}/${kind}`.toLowerCase());
  if (known && known !== kind) return `The kind "${kind}" must be written ${known}.`;
  return /^[A-Za-z][A-Za-z0-9]*$/.test(kind) ? undefined : `"${kind}" is not the name of a kind.`;
}

function typeByShape(table: Kinds, raw: RawObject): RawObject | undefined {
  const spec = new Fields(raw.spec);
  const known = table.all.find(({ shape }) => shape?.every(field => spec.has(field)));
  // Only the group is read, so any version will do.
  return known && { apiVersion: `${known.group}/v1`, kind: known.kind };
}

function isList(value: RawObject): boolean {
  const kind = textAt(value, 'kind');
  return 'items' in value && (kind.endsWith('List') || (!kind && Array.isArray(value.items)));
}

/** The items of a typed list, such as a PodList from the API, do not say what they are. */
function itemTypeOf(list: unknown): { apiVersion: string; kind: string } | undefined {
  const kind = textAt(list, 'kind').replace(/List$/, '');
  return kind ? { apiVersion: textAt(list, 'apiVersion'), kind } : undefined;
}

function isSameObject(a: RawObject, b: RawObject): boolean {
  const [ofA, ofB] = [a, b].map(raw => textAt(raw, 'metadata', 'uid'));
  return !ofA || !ofB || ofA === ofB;
}

/** Of two copies the later one counts, and the choice never depends on which came first. */
function isNewer(a: RawObject, b: RawObject): boolean {
  for (const field of ['resourceVersion', 'generation']) {
    const [ofA, ofB] = [a, b].map(raw => Number(valueAt(raw, 'metadata', field)) || 0);
    if (ofA !== ofB) return ofA > ofB;
  }
  const [textA, textB] = [a, b].map(raw => JSON.stringify(raw));
  return textA.length === textB.length ? textA > textB : textA.length > textB.length;
}

import { KINDS } from '../../kinds';
import { formatRef, type KindCoverage } from '../../model';
import { groupOf, type GroupKind, kindKey, objectKey, type RawObject } from '../../store/record';
import { pace } from '../../util/pace';
import { nameOf } from '../intake';
import { isObject, textAt, valueAt } from '../json';
import { unusable } from './advice';
import { Inspector } from './inspect';
import { refuseCommonMistakes, withoutNoise } from './mistakes';
import { parseJson } from './parseJson';
import { parseYaml } from './parseYaml';
import { salvageIdentity } from './salvage';

export interface Skipped {
  object: string;
  message: string;
}

const SPELLINGS = new Map(KINDS.map(spec => [kindKey(spec).toLowerCase(), spec.kind]));
const TWO_LIVES =
  'It is there with two uids, and only one copy counts. Are these dumps of different clusters?';

/** The objects of some files, each once, whatever their form and order. */
export class DumpContents {
  readonly objects = new Map<string, { kind: GroupKind; raw: RawObject }>();
  /** Objects whose text is broken, but whose name could be made out. */
  readonly broken: { kind: GroupKind; raw: RawObject; problem: string }[] = [];
  readonly skipped: Skipped[] = [];
  newest?: number;
  private readonly kinds = new Map<string, GroupKind>();
  /** How many objects and lists have been met, duplicates included. */
  private met = 0;

  /** Gives false for a file that holds nothing of Kubernetes. */
  async read(file: string, original: string): Promise<boolean> {
    const text = withoutNoise(original);
    refuseCommonMistakes(file, text, original);
    const metBefore = this.met;
    const inspector = new Inspector(file);
    const skipped: Skipped[] = [];
    let firstProblem: string | undefined;
    for (const piece of parseJson(file, text) ?? parseYaml(file, text)) {
      const skip = (message: string): void => {
        skipped.push({ object: `${file}, line ${piece.line}`, message });
      };
      if ('problem' in piece) {
        firstProblem ??= piece.problem;
        this.addBroken(piece.text, `${file}: ${piece.problem}`, () => skip(piece.problem));
      } else {
        inspector.inspect(piece);
        if (textAt(piece.value, 'apiVersion').startsWith('meta.k8s.io/')) {
          throw unusable(
            file,
            'is a table from the API, which leaves out nearly all of each object.',
          );
        }
        this.add(piece.value, piece.list, skip);
      }
      await pace();
    }
    if (this.met === metBefore) {
      if (firstProblem) throw unusable(file, `cannot be read: ${firstProblem}`);
      return false;
    }
    for (const entry of skipped) this.skipped.push(entry);
    if ((inspector.newest ?? 0) > (this.newest ?? 0)) this.newest = inspector.newest;
    return true;
  }

  /** A kind is covered if any object of it is there, and Pods cover all built-in workloads. */
  coverage(): KindCoverage[] {
    const workloads = this.kinds.has('/Pod') ? KINDS.filter(spec => spec.workload) : [];
    const covered = new Map([...this.kinds.values(), ...workloads].map(k => [kindKey(k), k]));
    return [...covered.keys()].sort().map(key => {
      const { group, kind } = covered.get(key)!;
      return { group, kind, state: 'current' };
    });
  }

  private add(value: unknown, list: unknown, skip: (message: string) => void): void {
    if (value === null || value === undefined) return;
    if (Array.isArray(value)) {
      for (const item of value) this.add(item, list, skip);
    } else if (!isObject(value)) {
      skip('It is a single value, not a Kubernetes object.');
    } else if (isList(value)) {
      this.met += 1;
      const { apiVersion, kind } = itemTypeOf(value);
      if (apiVersion && kind) this.cover(apiVersion, kind);
      this.add(value.items, value, skip);
    } else {
      this.addObject(value.kind ? value : { ...itemTypeOf(list), ...value }, skip);
    }
  }

  private addObject(raw: RawObject, skip: (message: string) => void): void {
    const fault = faultOfIdentity(raw);
    if (fault) {
      skip(fault);
      return;
    }
    const kind = this.cover(raw.apiVersion as string, raw.kind as string);
    const key = objectKey({ cluster: '', ...nameOf(raw, kind) });
    const known = this.objects.get(key);
    if (known && !isSameLife(raw, known.raw)) {
      this.skipped.push({ object: formatRef(nameOf(raw, kind)), message: TWO_LIVES });
    }
    if (!known || isNewer(raw, known.raw)) this.objects.set(key, { kind, raw });
    this.met += 1;
  }

  private addBroken(text: string, problem: string, skip: () => void): void {
    const raw = salvageIdentity(text);
    if (faultOfIdentity(raw)) skip();
    else this.broken.push({ kind: this.cover(`${raw.apiVersion}`, `${raw.kind}`), raw, problem });
  }

  private cover(apiVersion: string, name: string): GroupKind {
    // This group serves the core group's events again.
    const kind = { group: groupOf(apiVersion).replace(/^events\.k8s\.io$/, ''), kind: name };
    if (!this.kinds.has(kindKey(kind))) this.kinds.set(kindKey(kind), kind);
    return this.kinds.get(kindKey(kind))!;
  }
}

function faultOfIdentity(raw: RawObject): string | undefined {
  const kind = textAt(raw, 'kind').slice(0, 63);
  const lacking = [['apiVersion'], ['kind'], ['metadata', 'name']].find(at => !textAt(raw, ...at));
  if (lacking) return `${kind || 'An object'} has no ${lacking.join('.')}.`;
  const known = SPELLINGS.get(`${groupOf(raw.apiVersion as string)}/${kind}`.toLowerCase());
  if (known && known !== kind) return `The kind "${kind}" must be written ${known}.`;
  return /^[A-Za-z][A-Za-z0-9]*$/.test(kind) ? undefined : `"${kind}" is not the name of a kind.`;
}

function isList(value: RawObject): boolean {
  const kind = textAt(value, 'kind');
  return 'items' in value && (kind.endsWith('List') || (!kind && Array.isArray(value.items)));
}

/** The items of a typed list, such as a PodList from the API, do not say what they are. */
function itemTypeOf(list: unknown): { apiVersion?: string; kind?: string } {
  const kind = textAt(list, 'kind').replace(/List$/, '');
  return kind ? { apiVersion: textAt(list, 'apiVersion'), kind } : {};
}

function isSameLife(a: RawObject, b: RawObject): boolean {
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

// Whether the lines that a commit changed match what the cluster shows. No line leaves this folder.
import { posix } from 'node:path';
import type { FieldChange } from '../../model';
import type { SuspectedFault } from '../../release/origin';
import { MASK } from '../../util/mask';

export interface Hunk {
  added: string[];
  removed: string[];
  /** The line above. In a list of env vars, it has the name. */
  above: string;
}

export interface Evidence {
  /** It changes one of the fields that differ. */
  setsField: boolean;
  addsFailingValue: boolean;
  removesGoodValue: boolean;
  /** The error quotes a value that it adds, or the name of a file that it changes. */
  isQuoted: boolean;
  /** It removes a name that the error has. */
  namesObject: boolean;
}

/** Each run of changed lines, from a patch with one line of context. */
export function hunksOf(patch: string): Hunk[] {
  const body = patch.replace(/^diff --git .*\n(?:[^@d].*\n|deleted .*\n)*/gm, '');
  return [...body.matchAll(/^(?: (.*)\n)?((?:[-+\\].*\n)+)/gm)].map(([, above = '', run]) => {
    const lines = (sign: string): string[] =>
      run.split('\n').flatMap(line => (line.startsWith(sign) ? line.slice(1).trim() : []));
    return { added: lines('+'), removed: lines('-'), above };
  });
}

function wordsOf(text: string): string[] {
  return text.split(/[^\w./@+-]+/).map(word => word.replace(/\.+$/, ''));
}

function has(lines: string[], word: string): boolean {
  return lines.some(line => wordsOf(line).includes(word));
}

/** The words of a value that the other value lacks, such as the tag of an image. */
function ownWords(value = '', other = ''): string[] {
  const shared = wordsOf(other);
  return wordsOf(value).filter(word => word && !shared.includes(word));
}

export function evidenceIn(
  hunks: Hunk[],
  files: string[],
  { fields, text, object }: SuspectedFault,
): Evidence {
  const [added, removed] = [hunks.flatMap(each => each.added), hunks.flatMap(each => each.removed)];
  const shows = (lines: string[], field: string, value?: string, other?: string): boolean =>
    ownWords(value, other).some(word =>
      // A short value, such as 1, is anywhere.
      lines.some(line => has([line], word) && (isDistinctive(word) || has([line], keyOf(field)))),
    );
  const values = fields.filter(({ field }) => field !== 'object');
  const addsFailingValue = values.some(each => shows(added, each.field, each.after, each.before));
  const removesGoodValue = values.some(each => shows(removed, each.field, each.before, each.after));
  const setsHidden = ({ field, before, after }: FieldChange): boolean =>
    `${before}${after}`.includes(MASK) &&
    hunks.some(hunk => has([hunk.above, ...hunk.added, ...hunk.removed], keyOf(field)));

  const said = new Set(wordsOf(text).flatMap(word => [word, ...word.split('/')]));
  const quoted = (lines: string[], others: string[]): string[] => {
    const kept = new Set(others.flatMap(wordsOf));
    return lines
      .flatMap(line => wordsOf(line.replace(/^[^:]*: /, '')))
      .filter(
        word => said.has(word) && !kept.has(word) && word !== object?.name && isDistinctive(word),
      );
  };
  return {
    setsField: addsFailingValue || removesGoodValue || values.some(setsHidden),
    addsFailingValue,
    removesGoodValue,
    isQuoted:
      quoted(added, removed).length > 0 || files.some(file => said.has(posix.basename(file))),
    namesObject: quoted(removed, added).length > 0,
  };
}

function isDistinctive(word: string): boolean {
  return word.length > 1 && /[\d./_-]/.test(word) && !/^\d{1,3}$/.test(word);
}

/** `memory` of `resources.limits.memory`, or `HOST` of `env[HOST]`. */
function keyOf(field: string): string {
  return /([^[]*)\]$/.exec(field)?.[1] ?? field.slice(field.lastIndexOf('.') + 1);
}

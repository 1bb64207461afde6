// A Pod template as a flat list of fields, to tell what differs between two revisions of a workload.
import { hash, randomUUID } from 'node:crypto';
import type { FieldChange } from '../model';
import { Fields } from '../store/Fields';
import { intern } from '../store/intern';
import type { RawObject } from '../store/record';
import { unique } from '../util/collections';
import { MASK, maskSecrets } from '../util/mask';
import { shorten } from '../util/words';

/**
 * One line for each field: its name in the first string, and in the second what may be shown of it
 * and a checksum of what may not. Most workloads share the names, and images are kept apart, so
 * that most revisions share the values too.
 */
export type TemplateFields = readonly [names: string, values: string];

type Row = [field: string, shown: string, checksum: string];

/** Where a snapshot keeps them, in place of the fields that they are made from. */
const SAVED = 'gitopsHealthFields';
const MAX_FIELDS = 400;
const MAX_DEPTH = 8;
const MAX_SHOWN = 200;

const SKIPPED = /^(creationTimestamp|pod-template-hash|rollouts-pod-template-hash|\$patch)$/;
/** Text under any other field could be a secret, and is only compared. */
const SHOWN =
  /\.resources\.|\.ports\[|\.volumeMounts\[|\.envFrom\[|\.valueFrom\.|^(nodeSelector|tolerations|affinity|imagePullSecrets|metadata\.labels)\b|(^|\.)(name|secretName|claimName|path|port|scheme|imagePullPolicy|serviceAccountName|priorityClassName|workingDir)$/;
const FLAG_NUMBER_OR_PATH = /^(--[a-z][a-z\d.-]*|-[a-z]{1,3}|\d{1,5}[a-z]{0,2}|\.?\/[a-z_./-]+)$/;
const SHORT_WORD = /^[a-z]{1,12}$/;

export function templateFields(template: Fields, images: readonly string[]): TemplateFields {
  const rows = templateRows(template, images, checksumOf);
  return [
    intern(rows.map(([field]) => field).join('\n')),
    intern(rows.map(([, shown, checksum]) => `${shown}\t${checksum}`).join('\n')),
  ];
}

export function withoutChecksums(template: Fields, images: readonly string[]): string {
  return templateRows(template, images, () => '')
    .map(([field, shown]) => `${field}\t${shown}`)
    .join('\n');
}

function rowsOf([names, values]: TemplateFields): Row[] {
  const cells = values.split('\n');
  return names
    ? names.split('\n').map((field, at) => [field, ...cells[at].split('\t')] as Row)
    : [];
}

function cell(text: string): string {
  const short = shorten(text, MAX_SHOWN);
  return /\s/.test(short) ? short.replace(/\s/g, ' ') : short;
}

function templateRows(
  template: Fields,
  images: readonly string[],
  checksum: (hidden: string) => string,
): Row[] {
  // Read whole, so that a snapshot copies none of it.
  const whole = new Fields(template.value);
  const saved = whole.document(SAVED);
  if (saved) {
    return saved.split('\n').map(line => {
      const [field, shown = '', serial = ''] = line.split('\t');
      return [field, shown, serial];
    });
  }

  const rows: Row[] = [];
  const add = (field: string, shown: string, hidden?: string): void => {
    rows.push([cell(field), cell(shown), hidden === undefined ? '' : checksum(hidden)]);
  };
  const visit = (field: string, value: unknown, depth: number): void => {
    if (value === null || value === undefined || rows.length >= MAX_FIELDS) return;
    if (Array.isArray(value) && /\.(command|args)$/.test(field)) {
      add(
        field,
        maskedCommand(value.join(' '), field.endsWith('args') ? 1 : 2),
        JSON.stringify(value),
      );
    } else if (typeof value !== 'object') {
      const text = String(value);
      if (field.endsWith('].image')) add(field, `#${images.indexOf(text)}`);
      else if (typeof value !== 'string' || isShown(field))
        add(field, /[=:]/.test(text) ? maskSecrets(text) : text);
      else add(field, MASK, text);
    } else if (/\.env\[[^\]]*\]$/.test(field) && !('valueFrom' in value)) {
      add(field, MASK, String(new Fields(value).raw('value') ?? ''));
    } else if (depth < MAX_DEPTH) {
      for (const [key, inner] of childrenOf(field, value)) visit(key, inner, depth + 1);
    }
  };
  visit('', whole.raw('spec'), 0);
  visit('metadata', whole.raw('metadata'), 0);
  return rows;
}

/** A watcher stores checksums. Without this salt, which never leaves memory, a secret could be guessed from one. */
const SALT = randomUUID();

function checksumOf(text: string): string {
  return hash('sha256', SALT + text).slice(0, 8);
}

function isShown(field: string): boolean {
  return SHOWN.test(field) && !field.startsWith('metadata.annotations');
}

function childrenOf(field: string, value: object): [string, unknown][] {
  if (Array.isArray(value)) {
    return value.map((item, index) => {
      const key = new Fields(item).string(field.endsWith('Mounts') ? 'mountPath' : 'name');
      return [`${field}[${key ?? index}]`, item];
    });
  }
  const isKey = (key: string, inner: unknown): boolean =>
    (key === 'name' || key === 'mountPath') && field.endsWith(`[${inner}]`);
  const entries = Object.entries(value).filter(([key]) => !SKIPPED.test(key));
  return entries
    .filter(([key, inner]) => entries.length === 1 || !isKey(key, inner))
    .map(([key, inner]) => [field ? `${field}.${key}` : key, inner]);
}

/**
 * Keeps flags, small numbers and paths. A short word could be a password, so it stays only as a
 * long flag's value, or among the first words, which name the program and its subcommand.
 */
function maskedCommand(line: string, firstWords: number): string {
  const before: string[] = [];
  return maskSecrets(shorten(line, 2 * MAX_SHOWN))
    .replace(/\b([A-Z][A-Z\d_]*=)\S+/g, `$1${MASK}`)
    .replace(/[^\s=]+/g, word => {
      const mayBeWord = before.length < firstWords || before.at(-1)!.startsWith('--');
      before.push(word);
      return FLAG_NUMBER_OR_PATH.test(word) || (mayBeWord && SHORT_WORD.test(word)) ? word : MASK;
    });
}

export function changedFields(
  ...revisions: { fields: TemplateFields; images: string[] }[]
): Omit<FieldChange, 'object'>[] {
  const [before, after] = revisions.map(({ fields, images }) => {
    return new Map(
      rowsOf(fields).map(([field, shown, checksum]) => [
        field,
        { shown: /^#\d+$/.test(shown) ? images[Number(shown.slice(1))] : shown, checksum },
      ]),
    );
  });
  return unique([...after.keys(), ...before.keys()])
    .filter(
      field => field && JSON.stringify(before.get(field)) !== JSON.stringify(after.get(field)),
    )
    .map(field => ({ field, before: before.get(field)?.shown, after: after.get(field)?.shown }));
}

const serialNumbers = new Map<string, number>();

/** For a snapshot. A serial number stands for each checksum, and no command is shown. */
export function saveFields(template: unknown, fields: TemplateFields): void {
  if (typeof template !== 'object' || template === null) return;
  const lines = rowsOf(fields).map(row => {
    const [field, , checksum] = row;
    const line = row.join('\t');
    if (!checksum) return line;
    if (!serialNumbers.has(line)) serialNumbers.set(line, serialNumbers.size);
    return `${field}\t${MASK}\t${serialNumbers.get(line)}`;
  });
  (template as RawObject)[SAVED] = lines.join('\n');
}

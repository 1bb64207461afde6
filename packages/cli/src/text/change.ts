import { counted } from '@gitops-health/core';
import {
  shortRevision,
  type CausingChange,
  type Commit,
  type FieldChange,
} from '@gitops-health/core/model';
import { commandLines, field, prose, textField } from './layout';
import { relative } from './words';

const SHOWN = { fields: 8, commits: 3 };

/** What changed and who changed it. */
export function changeLines({ fields, commits, note }: CausingChange, now: number): string[] {
  const more = (count: number, noun: string): string[] =>
    count > 0 ? [`… and ${counted(count, noun)}`] : [];
  const diff = [
    ...fields.slice(0, SHOWN.fields).map(fieldLine),
    ...more(fields.length - SHOWN.fields, 'more field'),
  ];
  const suspects = [
    ...commits.slice(0, SHOWN.commits).flatMap(commit => commitLines(commit, now)),
    ...more(commits.length - SHOWN.commits, 'more commit'),
    note,
  ];
  return [...textField('Diff', ...diff), ...textField('Suspect', ...suspects)];
}

export function undoLines({ undo, lastGood }: CausingChange): string[] {
  if (!undo.command) return [];
  const target = lastGood && `The last good revision is ${shortRevision(lastGood)}.`;
  return field('Undo', [...prose([target, ...undo.warnings].join(' ')), ...commandLines(undo)]);
}

function fieldLine({
  object,
  field: name,
  before = '(none)',
  after = '(none)',
}: FieldChange): string {
  if (name === 'object') return `${object} was ${after}`;
  return `${object} ${name}: ${before === after ? 'changed' : `${before} → ${after}`}`;
}

function commitLines(
  { sha, subject, author, at, url, pullRequestUrl }: Commit,
  now: number,
): (string | undefined)[] {
  return [`${sha.slice(0, 7)} ${subject} (${author}, ${relative(at, now)})`, pullRequestUrl ?? url];
}

import { counted } from '@gitops-health/core';
import {
  bareRef,
  parseRef,
  type Cause,
  type CausingChange,
  type Change,
  type Diagnosis,
  type LogEvidence,
} from '@gitops-health/core/model';
import { changeLines, undoLines } from './change';
import {
  blocks,
  colors,
  commandLines,
  field,
  paragraph,
  prose,
  STATUS_COLORS,
  textField,
} from './layout';
import { safe } from './safe';
import { relative, roughly, some } from './words';

export interface TextOptions {
  bareRefs: boolean;
  /** What ages are counted from. */
  now?: number;
}

/** What a cause is shown with, besides its own fields. */
export interface CauseContext {
  lastChange?: Change;
  change?: CausingChange;
  /** Other releases that have this same fault. */
  alsoAffects?: readonly string[];
  /** The status that the tool reports, if it differs from ours. */
  reported?: string;
}

const SHOWN = { releases: 6, conditions: 3, events: 3, logs: 2, logLines: 10, message: 300 };
const IMPACT_LABELS = {
  down: 'down',
  degraded: 'degraded',
  'deploy-only': 'still serving; new deploys are blocked',
  none: 'still serving',
};

/** Each cause of a diagnosis, the worst first. */
export function renderDiagnosis(diagnosis: Diagnosis, options: TextOptions): string {
  return blocks([
    causeLines(diagnosis, options, { lastChange: diagnosis.lastChange, change: diagnosis.change }),
    ...diagnosis.others.map(cause => causeLines(cause, options)),
  ]);
}

export function causeLines(
  cause: Cause,
  options: TextOptions,
  context: CauseContext = {},
): string[] {
  const { now = Date.now() } = options;
  const ref = (text: string): string => (options.bareRefs ? bareRef(text) : text);
  const { lastChange, change, alsoAffects = [], reported } = context;
  const { holdsUp, countsAt } = cause;
  return [
    heading(cause, ref(cause.chain[0] ?? cause.release), now),
    ...paragraph(cause.summary, colors.bold),
    ...(cause.logLine ? [`  ${colors.dim('│')} ${colors.bold(safe(cause.logLine))}`] : []),
    ...textField('Reason', cause.docs ? `${cause.reason} (see ${cause.docs})` : cause.reason),
    ...textField('Chain', cause.chain.length > 1 ? chainOf(cause, ref) : undefined),
    ...textField('Affects', some(alsoAffects.map(ref), SHOWN.releases)),
    ...textField('Blocks', some(holdsUp.releases.map(ref), SHOWN.releases, holdsUp.count)),
    ...textField('Reported', reported),
    ...textField('Grace', countsAt && `This becomes a failure ${relative(countsAt, now)}.`),
    ...textField(
      'Changed',
      lastChange && `${relative(lastChange.at, now)}: ${lastChange.description}`,
    ),
    ...(change ? changeLines(change, now) : []),
    ...field('Evidence', evidenceOf(cause, now).flatMap(hanging)),
    ...cause.logs.slice(0, SHOWN.logs).flatMap(log => field('Log', logLines(log))),
    ...field('Next', [...prose(cause.advice), ...commandLines(cause)]),
    ...(change && change.undo.command !== cause.command ? undoLines(change) : []),
  ];
}

function heading(cause: Cause, release: string, now: number): string {
  const { status, impact, replicas, since } = cause;
  const facts = [
    impact && IMPACT_LABELS[impact],
    replicas && `${replicas.ready} of ${replicas.wanted} ready`,
    since && `for ${roughly(now - Date.parse(since))}`,
  ].filter(Boolean);
  const title = `${STATUS_COLORS[status](status.toUpperCase())}  ${safe(release)}`;
  return colors.bold(title) + (facts.length > 0 ? `  (${facts.join(', ')})` : '');
}

function chainOf(
  { chain, chainOmitted = 0, affected = 1 }: Cause,
  ref: (text: string) => string,
): string {
  const refs = chain.map(ref);
  const hidden = chainOmitted + Math.max(0, refs.length - 8);
  const shown = hidden > 0 ? [...refs.slice(0, 3), `(${hidden} more)`, ...refs.slice(-5)] : refs;
  return shown.join(' → ') + (affected > 1 ? ` (and ${affected - 1} more like it)` : '');
}

/** Each message once, and none that the summary has already given whole. */
function evidenceOf(cause: Cause, now: number): string[] {
  const said = [cause.summary];
  const isNew = ({ message = '' }: { message?: string }): boolean => {
    const text = message.replace(/\s+/g, ' ').replace(/^Error: |(?<![ .])[ .]+$/g, '');
    // A single word, such as ErrImagePull, only names the state again.
    if (!text.includes(' ') || said.some(earlier => earlier.includes(text))) return false;
    said.push(text);
    return true;
  };
  const conditions = cause.conditions.filter(isNew).slice(0, SHOWN.conditions);
  const events = cause.events.filter(isNew).slice(0, SHOWN.events);
  return [
    ...conditions.map(({ ref, type, status, reason, message }) => {
      return `${kindOf(ref)} ${type}=${status}${reason ? ` (${reason})` : ''}: ${clip(message!)}`;
    }),
    ...events.map(({ ref, reason, message, count, at }) => {
      const when = [count > 1 && counted(count, 'time'), at && relative(at, now)].filter(Boolean);
      return `${kindOf(ref)} event ${reason}${when.length > 0 ? ` (${when.join(', ')})` : ''}: ${clip(message)}`;
    }),
  ];
}

function logLines({ pod, container, previous, lines, error }: LogEvidence): string[] {
  const title = `${parseRef(pod)?.name}, container ${container}${previous ? ', previous run' : ''}`;
  if (!lines?.length) {
    return prose(`${title}: ${error ?? (lines ? 'The log is empty.' : 'The log was not read.')}`);
  }
  const shown = lines.slice(-SHOWN.logLines).map(line => `${colors.dim('│')} ${safe(clip(line))}`);
  return [...prose(title), ...shown];
}

function hanging(text: string): string[] {
  return prose(text, 2).map((line, index) => (index === 0 ? line : `  ${line}`));
}

/** Keeps both ends: an error opens with what was tried, and closes with why it failed. */
function clip(text: string): string {
  const half = SHOWN.message / 2;
  return text.length > SHOWN.message ? `${text.slice(0, half)} … ${text.slice(-half)}` : text;
}

function kindOf(ref: string): string {
  return parseRef(ref)?.kind ?? ref;
}

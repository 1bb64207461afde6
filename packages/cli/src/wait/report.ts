import { formatDuration, unique } from '@gitops-health/core';
import { bareRef, shortRevision } from '@gitops-health/core/model';
import { renderDiagnosis } from '../text/diagnosis';
import { colors } from '../text/layout';
import { safe } from '../text/safe';
import type { Interrupts } from './interrupts';
import type { GateResult } from './runGate';

const EXIT_CODES = { succeeded: 0, failed: 1, 'timed-out': 3, superseded: 4 };

const HEADINGS: Record<GateResult['outcome'], string> = {
  succeeded: colors.green('Passed'),
  failed: colors.red('Failed'),
  superseded: colors.yellow('Superseded'),
  'timed-out': colors.yellow('Not finished'),
  interrupted: colors.yellow('Not finished'),
};

const MAX_REVISIONS_SHOWN = 10;

export function exitCodeOf({ outcome }: GateResult, interrupts: Interrupts): number {
  return outcome === 'interrupted' ? interrupts.exitCode() : EXIT_CODES[outcome];
}

export function renderResult(subject: string, result: GateResult, bareRefs: boolean): string {
  const { outcome, message, hint, release, diagnosis, elapsedMs } = result;
  const name = release && (bareRefs ? bareRef(release) : release);
  const lines = [`${HEADINGS[outcome]}: ${safe(subject)}, after ${formatDuration(elapsedMs)}`];
  // The diagnosis below gives its own summary.
  const summary = diagnosis && message.startsWith(diagnosis.summary) ? diagnosis.summary : '';
  const text = message.slice(summary.length).trim();
  if (text) lines.push(safe(name && name !== subject ? `${name}: ${text}` : text));
  if (hint) lines.push(safe(hint));
  if (['timed-out', 'superseded'].includes(outcome) && result.revisionsSeen.length > 0) {
    const shown = result.revisionsSeen.slice(-MAX_REVISIONS_SHOWN).map(shortRevision);
    lines.push(safe(`Revisions seen: ${unique(shown).join(', ')}`));
  }
  lines.push(...hints(result).map(safe));
  if (diagnosis) lines.push('', renderDiagnosis(diagnosis, { bareRefs }).trimEnd());
  return `${lines.join('\n')}\n`;
}

function hints({ outcome, reason, releases, release }: GateResult): string[] {
  const { notes: own = [], diagnosis } = releases.find(({ ref }) => ref === release) ?? {};
  // A pass is of the child releases too, so it comes with what there is to know of them.
  const notes = outcome === 'succeeded' ? unique(releases.flatMap(it => it.notes)) : own;
  if (outcome === 'succeeded' && diagnosis) {
    return [...notes, `However, the release is ${diagnosis.status}: ${diagnosis.summary}`];
  }
  if (outcome !== 'timed-out' || reason !== 'WorkloadsUnseen') return notes;
  const advice =
    'Add the namespace of the workloads with -n or their cluster with --context, or pass --trust-controller.';
  return [...notes, advice];
}

import {
  chatText,
  type Finding,
  type LogEvidence,
  type PortalCluster,
  stripControlCharacters,
} from '@gitops-health/plugin-gitops-common';
import { capitalize, count, IMPACT_LABELS } from '../common/words';
import type { RootCause } from './rootCauses';

const LOG_LINES = 15;
const EVENTS = 5;
const BLOCKED_RELEASES = 10;

export interface Report {
  title: string;
  url: string;
  causes: RootCause[];
  findings: Finding[];
  clusters: PortalCluster[];
  /** When the backend last answered, if it no longer does. */
  staleSince?: string;
  /** The lines of a log that the reader has in front of them. */
  linesOf(release: string, log: LogEvidence): string[] | undefined;
}

/** Markdown makes a link of a URL, a mail address or a host name, and no escape prevents that. */
const LINKABLE = /\/\u200b\/|\S\.\p{L}{2}|www\.|@[\w-]+\.\w/iu;

/** Text from a cluster must not become a link, an image, a mention or a new block. */
function plain(text: string): string {
  return chatText(text).replace(/\S+/g, word =>
    LINKABLE.test(word) ? span(word) : word.replace(/[\\`*_[\]<>&|~#]/g, '\\$&'),
  );
}

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(shortest, longest + 1));
}

function code(text: string): string {
  return span(stripControlCharacters(text).replace(/\s+/g, ' '));
}

function span(text: string): string {
  const fence = fenceFor(text, 1);
  const padding = fence.length > 1 ? ' ' : '';
  return `${fence}${padding}${text}${padding}${fence}`;
}

function block(untrusted: string): string {
  const text = stripControlCharacters(untrusted);
  const fence = fenceFor(text, 3);
  return `${fence}\n${text}\n${fence}`;
}

function bullets(items: (string | false | undefined)[]): string {
  return items.flatMap(item => (item ? `- ${item}` : [])).join('\n');
}

function causeBlocks({ cause, status, lastChange }: RootCause, report: Report): string[] {
  const { impact, replicas, owner, holdsUp } = cause;
  const ready = replicas ? `, ${replicas.ready} of ${replicas.wanted} ready` : '';
  const blocked = holdsUp.releases.slice(0, BLOCKED_RELEASES).map(code);
  if (holdsUp.count > blocked.length) blocked.push('…');

  const blocks = [
    `### ${capitalize(status)}: ${plain(cause.summary)}`,
    cause.logLine ? block(cause.logLine) : '',
    bullets([
      cause.capturedAt && `Evidence saved: ${plain(cause.capturedAt)}`,
      impact && `Impact: ${IMPACT_LABELS[impact]}${ready}`,
      cause.since && `Since: ${plain(cause.since)}`,
      owner && `Owner: ${code(owner.owner ?? owner.entityRef)}`,
      lastChange && `Last change: ${plain(`${lastChange.description} (${lastChange.at})`)}`,
      `Chain: ${cause.chain.map(code).join(' → ')}`,
      cause.exitCode !== undefined && `Exit code: ${cause.exitCode}`,
      holdsUp.count > 0 && `Blocks ${count(holdsUp.count, 'release')}: ${blocked.join(', ')}`,
      ...cause.events.slice(0, EVENTS).map(e => `Event ${plain(`${e.reason}: ${e.message}`)}`),
    ]),
  ];
  for (const log of cause.logs) {
    const lines = log.lines ?? report.linesOf(cause.release, log);
    if (!lines?.length) continue;
    blocks.push(`Log of ${code(log.pod)}:`, block(lines.slice(-LOG_LINES).join('\n')));
  }
  if (cause.capturedAt) return blocks;
  if (cause.advice) blocks.push(`**What to do:** ${plain(cause.advice)}`);
  if (cause.commandCluster) blocks.push(`Run against cluster ${code(cause.commandCluster)}:`);
  if (cause.command) blocks.push(block(cause.command));
  return blocks;
}

function caveat({ name, state, asOf, demo }: PortalCluster): string | undefined {
  if (demo) return `Cluster ${code(name)} is a demo, with made-up data.`;
  if (state === 'dump')
    return `Cluster ${code(name)} is a saved state${asOf ? ` of ${asOf}` : ''}.`;
  if (state !== 'unreachable') return undefined;
  return `Cannot reach cluster ${code(name)}${asOf ? `. The last contact was at ${asOf}` : ''}.`;
}

/** A report to paste into an incident channel. */
export function markdownReport(report: Report): string {
  const { causes, findings, staleSince } = report;
  const asOf = (staleSince ?? new Date().toISOString()).replace(/\.\d+/, '');
  const blocks = [
    `## ${plain(report.title)}`,
    bullets([
      staleSince && `The portal has not answered since ${asOf}, so this may be out of date.`,
      ...report.clusters.map(caveat),
    ]),
    ...causes.flatMap(cause => causeBlocks(cause, report)),
    findings.length > 0 ? '### Findings' : '',
    bullets(
      findings.map(
        ({ rule, subject, message, fix }) =>
          `${code(rule)} on ${code(subject)}: ${plain(message)} **Fix:** ${plain(fix)}`,
      ),
    ),
    `As of ${asOf}: <${report.url}>`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

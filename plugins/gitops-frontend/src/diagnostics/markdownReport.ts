import {
  type CausingChange,
  chatText,
  type Finding,
  type LogEvidence,
  type PortalCluster,
  type PortalRelease,
  shortRevision,
  stripControlCharacters,
} from '@gitops-health/plugin-gitops-common';
import { describeValues } from '../changes/changeWords';
import { isPartlyVisible } from '../common/ClusterScope';
import { capitalize, count } from '../common/words';
import { clusterOfRelease, notesOf } from '../releases/releaseWords';
import {
  adviceLabel,
  affectedCount,
  clustersOf,
  describeBystander,
  describeImpact,
  factsOf,
  isClusterFault,
  ownerOf,
} from './causeWords';
import { overviewOf } from './overviewOf';
import type { RootCause } from './rootCauses';
import { logKey } from './shownLogs';

const LOG_LINES = 15;
const BLOCKED_RELEASES = 10;

export interface Report {
  title: string;
  url: string;
  causes: RootCause[];
  findings: Finding[];
  /** For their notes. */
  releases: PortalRelease[];
  clusters: PortalCluster[];
  warnings: string[];
  /** When the backend last answered, if it no longer does. */
  staleSince?: string;
  shownLogs: ReadonlyMap<string, LogEvidence>;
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

function commandBlocks({
  command,
  commandCluster,
}: Pick<Finding, 'command' | 'commandCluster'>): string[] {
  if (!command) return [];
  return [commandCluster ? `Run against cluster ${code(commandCluster)}:` : '', block(command)];
}

function causeFacts(root: RootCause): string {
  const { cause, own } = root;
  const { impact, replicas, waiting } = overviewOf(cause);
  const [owner, affected] = [ownerOf(cause), affectedCount(cause)];
  const blocked = waiting.releases.slice(0, BLOCKED_RELEASES).map(code);
  if (waiting.count > blocked.length) blocked.push(`${waiting.count - blocked.length} not listed`);
  const texts = {
    'Evidence saved': cause.capturedAt,
    Impact: impact && describeImpact(impact, replicas),
    Since: cause.since,
    Reason: cause.reason,
    ...factsOf(root),
    'Grace period ends': cause.countsAt,
    'Resumes automatically': cause.until,
    'Last change': own?.lastChange && `${own.lastChange.description} (${own.lastChange.at})`,
  };
  return bullets([
    `Cluster: ${clustersOf(cause).map(code).join(', ')}`,
    ...Object.entries(texts).map(([name, text]) => text && plain(`${name}: ${text}`)),
    owner && `Owner: ${code(owner.owner ?? owner.entityRef)}`,
    !isClusterFault(cause) && `Chain: ${cause.chain.map(code).join(' → ')}`,
    affected > 1 && `Affects ${count(affected, 'release')}`,
    waiting.count > 0 && `Blocks ${count(waiting.count, 'release')}: ${blocked.join(', ')}`,
    ...cause.events.map(({ reason, message }) => `Event ${plain(`${reason}: ${message}`)}`),
    ...cause.conditions.map(
      ({ ref, type, status, reason, message }) =>
        `Condition of ${code(ref)}: ${plain([`${type}=${status}`, reason, message].filter(Boolean).join(', '))}`,
    ),
  ]);
}

function logBlocks({ pod, container, previous, lines }: LogEvidence): string[] {
  if (!lines?.length) return [];
  const run = previous ? ', before its last restart' : '';
  return [
    `Log of ${code(pod)}, container ${code(container)}${run}:`,
    block(lines.slice(-LOG_LINES).join('\n')),
  ];
}

function changeBlocks({ fields, commits, lastGood, note, undo }: CausingChange): string[] {
  return [
    '**What changed:**',
    bullets([
      ...fields.map(
        each => `${code(each.object)} ${code(each.field)}: ${code(describeValues(each))}`,
      ),
      ...commits.map(
        ({ sha, subject, author, at }, index) =>
          `${index === 0 ? 'Suspect commit' : 'Commit'} ${code(sha.slice(0, 7))}: ${plain(`${subject} (${author}, ${at})`)}`,
      ),
      note && plain(note),
      lastGood && `Last good revision: ${code(shortRevision(lastGood))}`,
      undo.refusal !== note && undo.refusal && plain(`Nothing to undo. ${undo.refusal}`),
    ]),
    undo.command ? `**How to undo it:** ${plain(undo.warnings.join(' '))}`.trim() : '',
    ...commandBlocks(undo),
  ];
}

function causeBlocks(root: RootCause, { shownLogs }: Report): string[] {
  const { cause } = root;
  const blocks = [
    `### ${capitalize(overviewOf(cause).status)}: ${plain(cause.summary)}`,
    cause.logLine ? block(cause.logLine) : '',
    plain(describeBystander(root) ?? ''),
    causeFacts(root),
  ];
  if (cause.capturedAt) return [...blocks, ...cause.logs.flatMap(logBlocks)];
  return [
    ...blocks,
    ...cause.logs.flatMap(log => logBlocks(shownLogs.get(logKey(log)) ?? log)),
    cause.advice ? `**${plain(adviceLabel(root))}:** ${plain(cause.advice)}` : '',
    ...commandBlocks(cause),
    ...(root.own?.change ? changeBlocks(root.own.change) : []),
  ];
}

function findingBlocks(finding: Finding): string[] {
  const { rule, subject, message, fix } = finding;
  return [
    `- ${code(rule)} on ${code(subject)}: ${plain(message)} **Fix:** ${plain(fix)}`,
    ...commandBlocks(finding),
  ];
}

function caveat(cluster: PortalCluster): string | undefined {
  const { name, state, asOf, demo } = cluster;
  if (demo) return `Cluster ${code(name)} is a demo, with made-up data.`;
  if (state === 'dump')
    return `Cluster ${code(name)} is a saved state${asOf ? ` of ${asOf}` : ''}.`;
  if (isPartlyVisible(cluster))
    return `Part of cluster ${code(name)} is not visible to the portal.`;
  if (state !== 'unreachable') return undefined;
  return `Cannot reach cluster ${code(name)}${asOf ? `. The last contact was at ${asOf}` : ''}.`;
}

/** A report to paste into an incident channel. */
export function markdownReport(report: Report): string {
  const { causes, findings, staleSince } = report;
  const asOf = (staleSince ?? new Date().toISOString()).replace(/\.\d+/, '');
  const notes = report.releases.flatMap(release =>
    notesOf(release).map(
      note => `${code(release.name)} in ${code(clusterOfRelease(release))}: ${plain(note)}`,
    ),
  );
  const blocks = [
    `## ${plain(report.title)}`,
    bullets([
      staleSince && `The portal has not answered since ${asOf}, so this may be out of date.`,
      ...report.clusters.map(caveat),
      ...report.warnings.map(plain),
    ]),
    ...causes.flatMap(cause => causeBlocks(cause, report)),
    findings.length > 0 ? '### Findings' : '',
    ...findings.flatMap(findingBlocks),
    notes.length > 0 ? '### Notes' : '',
    bullets(notes),
    `As of ${asOf}: <${report.url}>`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

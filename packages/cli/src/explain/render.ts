import { counted, type Kinds } from '@gitops-health/core';
import {
  bareRef,
  rootCauses,
  shortRevision,
  STATUSES,
  type ClusterReport,
  type Finding,
  type ReleaseReport,
} from '@gitops-health/core/model';
import type { ExtensionOptions } from '../extensions';
import { causeLines, type TextOptions } from '../text/diagnosis';
import { groupGaps } from '../text/gaps';
import {
  blocks,
  colors,
  commandLines,
  field,
  paragraph,
  prose,
  STATUS_COLORS,
  table,
  textField,
  wrap,
} from '../text/layout';
import { safe } from '../text/safe';
import { some, timestamp } from '../text/words';
import type { Answer } from './answer';

export interface AnswerOptions extends TextOptions, ExtensionOptions {
  all?: boolean;
  order?: boolean;
}

const SHOWN = { causes: 10, findings: 10, releases: 30, skipped: 10 };
const SEVERITIES = { error: colors.red, warning: colors.yellow, info: colors.blue };

/** The answer for a person: root causes first, then findings, then all releases. */
export function renderAnswer(answer: Answer, options: AnswerOptions): string {
  const ref = (text: string): string => (options.bareRefs ? bareRef(text) : text);
  const limit = options.all
    ? { ...SHOWN, causes: Infinity, findings: Infinity, releases: Infinity }
    : SHOWN;
  const causes = rootCauses(answer.releases);
  const severities = Object.keys(SEVERITIES);
  const findings = [...answer.findings].sort(
    (a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity),
  );
  const shown = causes.slice(0, limit.causes);
  const said = new Set(
    shown.flatMap(({ occurrences: [{ cause }] }) => [cause.summary, cause.advice]),
  );
  return blocks([
    [...answer.clusters.map(clusterLine), tally(answer)],
    ...shown.map(({ occurrences: [{ cause: nearest, release }, ...rest] }) => {
      // Other releases have the same fault of their own, as on one dead node, or wait for it.
      const alsoAffects = rest.filter(({ depth }) => depth === 0).map(each => each.ref);
      const waiting = rest.filter(({ depth }) => depth > 0).map(each => each.ref);
      const cause = { ...nearest, holdsUp: { count: waiting.length, releases: waiting } };
      const isFirst = cause.id === release.diagnosis?.id;
      const { agrees } = release.controller;
      return causeLines(cause, options, {
        alsoAffects,
        lastChange: isFirst ? release.diagnosis?.lastChange : undefined,
        change: isFirst ? release.diagnosis?.change : undefined,
        reported: isFirst && !agrees ? reportedStatus(release) : undefined,
      });
    }),
    more(causes.length - limit.causes, 'more cause'),
    ...findings.slice(0, limit.findings).map(finding => findingLines(finding, ref, said)),
    more(findings.length - limit.findings, 'more finding'),
    [
      ...releaseLines(answer.releases.slice(0, limit.releases), ref),
      ...more(answer.releases.length - limit.releases, 'more release'),
    ],
    options.order ? stageLines('Order', answer.order, ref) : [],
    options.order ? stageLines('Teardown', answer.teardown, ref) : [],
    ...answer.clusters.map(cluster => notVisibleLines(cluster, options.registry.kinds)),
  ]);
}

function clusterLine({ name, state, asOf, message }: ClusterReport): string {
  const title = colors.bold(`Cluster ${safe(name)}`);
  if (state === 'unreachable')
    return `${title}: ${colors.red('unreachable')}. ${safe(message ?? '')}`;
  const origin = state === 'dump' ? 'saved state' : 'live';
  return `${title}: ${origin}${asOf ? `, as of ${timestamp(asOf)}` : ''}`;
}

function tally({ releases, clusters }: Answer): string {
  if (releases.length === 0) {
    const isLive = clusters.some(({ state }) => state !== 'dump');
    return `No releases were found.${isLive ? ' "gitops doctor" shows what is visible.' : ''}`;
  }
  const parts = STATUSES.flatMap(status => {
    const count = releases.filter(release => release.status === status).length;
    return count > 0 ? [STATUS_COLORS[status](`${count} ${status}`)] : [];
  });
  return `${counted(releases.length, 'release')}: ${parts.join(', ')}`;
}

/** `said` holds the sentences printed so far, which are not printed again. */
function findingLines(
  finding: Finding,
  ref: (text: string) => string,
  said: Set<string | undefined>,
): string[] {
  const { severity, rule, subject, message, fix } = finding;
  const paint = SEVERITIES[severity];
  const [isKnown, isAdvised] = [said.has(message), said.has(fix)];
  said.add(fix);
  return [
    `${colors.bold(`${paint('FINDING')}  ${safe(ref(subject))}`)}  (${severity}, ${rule})`,
    ...paragraph(isKnown ? 'See the root cause above.' : message),
    ...field('Fix', [...prose(isAdvised ? 'As above.' : fix), ...commandLines(finding)]),
  ];
}

function releaseLines(releases: readonly ReleaseReport[], ref: (text: string) => string): string[] {
  if (releases.length === 0) return [];
  const [head, ...rows] = table([
    ['STATUS', 'RELEASE', 'REVISION', 'REPORTED'],
    ...releases.map(each => [each.status, ref(each.ref), revisionOf(each), reportedStatus(each)]),
  ]);
  const margin = head[0].length + 4;
  return [
    colors.dim(head.join('  ').trimEnd()),
    ...rows.flatMap(([status, ...cells], index) => [
      [STATUS_COLORS[releases[index].status](status), ...cells].join('  '),
      ...releases[index].notes
        .flatMap(note => wrap(note, margin))
        .map(line => ' '.repeat(margin) + colors.dim(line)),
    ]),
  ];
}

function reportedStatus({ toolTitle, controller }: ReleaseReport): string {
  return `${toolTitle}: ${controller.word}`;
}

function revisionOf({ revision: { running, wanted } }: ReleaseReport): string {
  const [has, wants] = [running, wanted].map(revision => revision && shortRevision(revision));
  return wants && wants !== has ? `${has ?? 'none'} → ${wants}` : (has ?? '');
}

function stageLines(title: string, stages: string[][], ref: (text: string) => string): string[] {
  const lines = stages.flatMap((stage, at) => textField(`${at + 1}`, stage.map(ref).join(', ')));
  return lines.length > 0 ? [colors.bold(title), ...lines] : [];
}

/** Kinds that a dump simply lacks are not listed: the releases that need them say so. */
function notVisibleLines(
  { name, state, gaps, kinds, skipped }: ClusterReport,
  specs: Kinds,
): string[] {
  const listed = gaps.filter(
    gap => state !== 'unreachable' && (gap.state !== 'not-read' || gap.message),
  );
  const unlisted = skipped.slice(SHOWN.skipped).map(({ object }) => object);
  const lines = [
    ...groupGaps(listed, kinds, specs, 5).flatMap(({ title }) => paragraph(title)),
    ...skipped
      .slice(0, SHOWN.skipped)
      .flatMap(({ object, message }) => paragraph(`${object}: ${message}`)),
    ...paragraph(some(unlisted, 3)),
  ];
  const hint = listed.length > 0 ? '  ("gitops doctor" explains the effect)' : '';
  return lines.length > 0
    ? [colors.bold(`Not visible in cluster ${safe(name)}`) + hint, ...lines]
    : [];
}

function more(count: number, noun: string): string[] {
  return count > 0 ? [colors.dim(`… and ${counted(count, noun)}: add --all to see them.`)] : [];
}

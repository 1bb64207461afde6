import { counted, groupBy, unique, type Kinds } from '@gitops-health/core';
import type { CoverageGap, KindCoverage } from '@gitops-health/core/model';
import { groupGaps } from '../text/gaps';
import { blocks, colors, field, paragraph, prose, textField } from '../text/layout';
import { safe } from '../text/safe';
import { anyOf } from '../text/words';
import { confinedTo, isOptional, isReady, type Checkup } from './examine';

const ALL_SECRETS =
  'This rule allows reading every Secret. Put it in a Role to limit it to one namespace.';
const LOGS_RULE = "- apiGroups: ['']\n  resources: [pods/log]\n  verbs: [get]";

export function renderCheckups(checkups: readonly Checkup[], table: Kinds): string {
  return blocks(checkups.flatMap(checkup => checkupBlocks(checkup, table)));
}

function checkupBlocks(checkup: Checkup, table: Kinds): string[][] {
  const { name, server, state, message, gaps, kinds, unwatchable, canReadLogs } = checkup;
  const title = `${colors.bold(safe(name))}  ${safe(server)}`;
  if (state === 'unreachable') {
    return [[`${title}  ${colors.red('unreachable')}`, ...paragraph(message ?? '')]];
  }
  const optional = gaps.filter(gap => isOptional(gap, checkup, table));
  const needed = gaps.filter(gap => !optional.includes(gap));
  const namespaces = confinedTo(checkup);
  const ready = namespaces.length > 0 ? `ready in ${safe(namespaces.join(', '))} only` : 'ready';
  const verdict = isReady(checkup, table) ? colors.green(ready) : colors.red('partly visible');
  return [
    [`${title}  ${verdict}`, ...foundLines(checkup)],
    ...gapBlocks('NOT VISIBLE', needed, kinds, table),
    ...gapBlocks('NOT WATCHABLE', unwatchable, [], table),
    ...gapBlocks('OPTIONAL', optional, kinds, table),
    canReadLogs === false
      ? advice('OPTIONAL', 'Logs: forbidden.', ['Diagnoses have no log lines.'], [LOGS_RULE])
      : [],
    ...checkup.unwatchedDestinations.map(destinationLines),
    checkup.skipped.flatMap(({ object, message: why }) =>
      textField('Skipped', `${object}: ${why}`),
    ),
  ];
}

function foundLines({ releases, kinds, canReadLogs }: Checkup): string[] {
  const tools = Object.entries(releases).filter(([, count]) => count > 0);
  const read = kinds.filter(({ state }) => state === 'current');
  const places = unique(read.map(({ namespace }) => namespace)).sort();
  const readIn = (namespace: string | undefined): string => {
    const count = read.filter(each => each.namespace === namespace).length;
    return `${counted(count, 'kind')} ${namespace ? `in ${namespace}` : 'across the cluster'}`;
  };
  return [
    ...textField('Releases', tools.map(([tool, count]) => `${count} ${tool}`).join(', ') || 'none'),
    ...textField(
      'Reads',
      [...places.map(readIn), ...(canReadLogs ? ['logs'] : [])].join(', ') || 'nothing',
    ),
    ...textField('Not found', notInstalled(kinds)),
  ];
}

/** A group none of whose kinds is served is named once. */
function notInstalled(kinds: readonly KindCoverage[]): string {
  const absent = kinds.filter(({ state }) => state === 'not-served');
  const isPartlyServed = (group: string): boolean =>
    kinds.some(each => each.group === group && each.state !== 'not-served');
  const names = absent.map(({ group, kind }) =>
    isPartlyServed(group) ? `${kind}.${group}` : group,
  );
  return unique(names).sort().join(', ');
}

function gapBlocks(
  label: string,
  gaps: CoverageGap[],
  kinds: KindCoverage[],
  table: Kinds,
): string[][] {
  return groupGaps(gaps, kinds, table).map(group => {
    const costs =
      group.readIn.length > 0
        ? ['Releases, sources and workloads in other namespaces are not visible.']
        : joinCosts(group.gaps);
    const rules = group.gaps.flatMap(gap => (gap.state === 'forbidden' && gap.rule) || []);
    const grantsSecrets = rules.some(rule => rule.includes('[secrets]'));
    return [
      ...advice(label, group.title, costs, joinRules(rules)),
      ...textField('Warning', grantsSecrets ? ALL_SECRETS : undefined),
    ];
  });
}

/** Makes one sentence of those that differ only in the kind that they name. */
function joinCosts(gaps: readonly CoverageGap[]): string[] {
  const bySentence = groupBy(gaps, ({ kind, cost }) => cost.replace(` a ${kind} `, ' a % '));
  return [...bySentence].map(([sentence, same]) =>
    sentence.replace('%', () => anyOf(same.map(({ kind }) => kind))),
  );
}

function advice(label: string, title: string, costs: string[], rules: string[]): string[] {
  return [
    colors.bold(colors.yellow(label)),
    ...paragraph(title),
    ...textField('Effect', ...costs),
    ...field(
      'Add rule',
      rules.flatMap(rule => rule.split('\n').map(line => colors.cyan(safe(line)))),
    ),
  ];
}

/** Makes one rule of those that differ only in their resources. */
function joinRules(rules: readonly string[]): string[] {
  const RESOURCES = /(?<=resources: \[).*(?=\])/;
  const byRest = groupBy(rules, rule => rule.trimEnd().replace(RESOURCES, ''));
  return [...byRest].map(([rest, same]) =>
    rest.replace(RESOURCES, () => same.flatMap(rule => RESOURCES.exec(rule) ?? []).join(', ')),
  );
}

function destinationLines({ alias, releases }: Checkup['unwatchedDestinations'][number]): string[] {
  return [
    colors.bold(colors.yellow('NOT WATCHED')),
    ...paragraph(`The cluster "${alias}" is the destination of ${counted(releases, 'release')}.`),
    ...textField(
      'Effect',
      'The workloads of these releases are not visible, so their status is unknown.',
    ),
    ...field('Fix', [
      ...prose(
        'For the CLI, add a --context with that name or server. For the portal, add this to the cluster in gitopsHealth.clusters:',
      ),
      colors.cyan(safe(`aliases: [${JSON.stringify(alias)}]`)),
    ]),
  ];
}

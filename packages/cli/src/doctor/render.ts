import type { Kinds } from '@gitops-health/core';
import type { CoverageGap, KindCoverage } from '@gitops-health/core/model';
import { groupGaps } from '../text/gaps';
import { blocks, colors, field, paragraph, prose } from '../text/layout';
import { safe } from '../text/safe';
import { counted } from '../text/words';
import { type Checkup, confinedTo, isOptional, isReady } from './examine';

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
      field('Skipped', prose(`${object}: ${why}`)),
    ),
  ];
}

function foundLines({ releases, kinds, canReadLogs }: Checkup): string[] {
  const tools = Object.entries(releases).filter(([, count]) => count > 0);
  const read = kinds.filter(({ state }) => state === 'current');
  const places = [...new Set(read.map(({ namespace }) => namespace))].sort();
  const readIn = (namespace: string | undefined): string => {
    const count = read.filter(each => each.namespace === namespace).length;
    return `${counted(count, 'kind')} ${namespace ? `in ${namespace}` : 'across the cluster'}`;
  };
  return [
    ...field(
      'Releases',
      prose(tools.map(([tool, count]) => `${count} ${tool}`).join(', ') || 'none'),
    ),
    ...field(
      'Reads',
      prose([...places.map(readIn), ...(canReadLogs ? ['logs'] : [])].join(', ') || 'nothing'),
    ),
    ...field('Not found', prose(notInstalled(kinds))),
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
  return [...new Set(names)].sort().join(', ');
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
      ...field('Warning', prose(grantsSecrets ? ALL_SECRETS : undefined)),
    ];
  });
}

/** Makes one sentence of those that differ only in the kind that they name. */
function joinCosts(gaps: readonly CoverageGap[]): string[] {
  const bySentence = new Map<string, string[]>();
  for (const { kind, cost } of gaps) {
    const sentence = cost.replace(` a ${kind} `, ' a % ');
    bySentence.set(sentence, [...(bySentence.get(sentence) ?? []), kind]);
  }
  return [...bySentence].map(([sentence, kinds]) =>
    sentence.replace('%', () =>
      new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(kinds),
    ),
  );
}

function advice(label: string, title: string, costs: string[], rules: string[]): string[] {
  return [
    colors.bold(colors.yellow(label)),
    ...paragraph(title),
    ...field(
      'Effect',
      costs.flatMap(cost => prose(cost)),
    ),
    ...field(
      'Add rule',
      rules.flatMap(rule => rule.split('\n').map(line => colors.cyan(safe(line)))),
    ),
  ];
}

/** Makes one rule of those that differ only in their resources. */
function joinRules(rules: readonly string[]): string[] {
  const RESOURCES = /(?<=resources: \[).*(?=\])/;
  const byRest = new Map<string, string[]>();
  for (const rule of rules) {
    const rest = rule.trimEnd().replace(RESOURCES, '');
    byRest.set(rest, [...(byRest.get(rest) ?? []), ...(RESOURCES.exec(rule) ?? [])]);
  }
  return [...byRest].map(([rest, resources]) =>
    rest.replace(RESOURCES, () => resources.join(', ')),
  );
}

function destinationLines({ alias, releases }: Checkup['unwatchedDestinations'][number]): string[] {
  return [
    colors.bold(colors.yellow('NOT WATCHED')),
    ...paragraph(`The cluster "${alias}" is the destination of ${counted(releases, 'release')}.`),
    ...field(
      'Effect',
      prose('The workloads of these releases are not visible, so their status is unknown.'),
    ),
    ...field('Fix', [
      ...prose(
        'For the CLI, add a --context with that name or server. For the portal, add this to the cluster in gitopsHealth.clusters:',
      ),
      colors.cyan(safe(`aliases: [${JSON.stringify(alias)}]`)),
    ]),
  ];
}

// What the text and the Markdown say, apart from how they look.
import { counted, groupBy, unique, type CheckFinding, type CheckReport } from '@gitops-health/core';
import { some } from '../text/words';

const MOST_NAMES = 8;
/** The first of `related` is the release that brings what is needed. */
const ORDER_RULES = ['undeclared-dependency', 'crd-after-use'];

export interface Entry {
  finding: CheckFinding;
  /** A sentence about the findings that this one stands for too. */
  more?: string;
}

export interface Section {
  title: string;
  lines: string[];
}

function someOf(names: string[], all: boolean): string {
  return some(unique(names), all ? Infinity : MOST_NAMES);
}

const nameOf = (ref: string): string => ref.slice(ref.lastIndexOf('/') + 1);

/** Many teams leave order to retries, so those findings are grouped by the release that brings what is needed. */
export function entriesOf({ findings }: CheckReport, all: boolean): Entry[] {
  const keyOf = ({ rule, severity, related, subject, message }: CheckFinding): string => {
    if (all || severity === 'error') return `${rule} ${subject} ${message}`;
    if (ORDER_RULES.includes(rule)) return `${rule} ${related[0]}`;
    if (rule === 'shared-object') return `${rule} ${related.at(-1) ?? subject}`;
    return severity === 'info' ? rule : `${rule} ${subject} ${message}`;
  };
  return [...groupBy(findings, keyOf).values()].map(([finding, ...others]) => {
    if (others.length === 0) return { finding };
    const names = others.map(({ subject }) => nameOf(subject));
    const count = counted(others.length, 'more release');
    return { finding, more: `The same for ${count}: ${someOf(names, false)}.` };
  });
}

export function headlineOf({ releases, roots, findings, ignored, change }: CheckReport): string {
  const counts = [
    ['error', 'error'],
    ['warning', 'warning'],
    ['info', 'note'],
  ].flatMap(([severity, noun]) => {
    const { length } = findings.filter(finding => finding.severity === severity);
    return length > 0 ? counted(length, `${change ? 'new ' : ''}${noun}`) : [];
  });
  const left = [
    ...(change?.olderFindings ? [`${change.olderFindings} that the base has too`] : []),
    ...(ignored > 0 ? [`${ignored} ignored`] : []),
  ];
  const outcome = counts.join(', ') || `no ${change ? 'new ' : ''}findings`;
  return `Checked ${counted(releases.length, 'release')} from ${someOf(roots, false)}: ${outcome}.${left.length > 0 ? ` Not shown: ${left.join(', ')}.` : ''}`;
}

export function sectionsOf({ change, notChecked }: CheckReport, all: boolean): Section[] {
  const { releases = [], order = [], pruned = [] } = change ?? {};
  const refsOf = (how: string): string[] =>
    releases.filter(each => each.change === how).map(({ ref }) => ref);
  const [added, removed] = [new Set(refsOf('added')), refsOf('removed')];
  const line = (label: string, names: string[]): string => `${label}: ${someOf(names, all)}`;
  const stages = order.map((stage, at) => {
    const refs = stage.map(ref => (added.has(ref) ? `${ref} (new)` : ref));
    return line(`Stage ${at + 1}`, refs);
  });
  const prunes = [...groupBy(pruned, ({ release }) => release)].map(([release, own]) => {
    const objects = own.map(({ object }) => object);
    return line(`From ${release}`, objects);
  });
  const skips = [...groupBy(notChecked, ({ why }) => why)].map(([why, own]) => {
    const parts = own.map(({ what }) => what);
    return line(why.replace(/\.$/, ''), parts);
  });
  const sections = [
    {
      title: 'This change rolls out in this order',
      lines: change?.releases.length === 0 ? ['It touches no release.'] : stages,
    },
    { title: 'Removed from Git', lines: removed.length > 0 ? [someOf(removed, all)] : [] },
    { title: 'Will be pruned', lines: prunes },
    { title: 'Not checked', lines: skips },
  ];
  return sections.filter(({ lines }) => lines.length > 0);
}

// What the text and the Markdown say, apart from how they look.
import type { CheckFinding, CheckReport } from '@gitops-health/core';
import { counted, some } from '../text/words';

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

function groupBy<T>(values: readonly T[], key: (value: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const value of values) {
    if (!groups.get(key(value))?.push(value)) groups.set(key(value), [value]);
  }
  return [...groups.values()];
}

function someOf(names: string[], all: boolean): string {
  const unique = [...new Set(names)];
  return some(unique, all ? Infinity : MOST_NAMES);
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
  return groupBy(findings, keyOf).map(([finding, ...others]) => {
    const names = someOf(
      others.map(({ subject }) => nameOf(subject)),
      false,
    );
    return {
      finding,
      more:
        others.length > 0
          ? `The same for ${counted(others.length, 'more release')}: ${names}.`
          : undefined,
    };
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
  const added = new Set(
    change?.releases.filter(each => each.change === 'added').map(({ ref }) => ref),
  );
  const removed =
    change?.releases.filter(each => each.change === 'removed').map(({ ref }) => ref) ?? [];
  const stages = (change?.order ?? []).map(
    (stage, at) =>
      `Stage ${at + 1}: ${someOf(
        stage.map(ref => (added.has(ref) ? `${ref} (new)` : ref)),
        all,
      )}`,
  );
  const sections = [
    {
      title: 'This change rolls out in this order',
      lines: change?.releases.length === 0 ? ['It touches no release.'] : stages,
    },
    { title: 'Removed from Git', lines: removed.length > 0 ? [someOf(removed, all)] : [] },
    {
      title: 'Will be pruned',
      lines: groupBy(change?.pruned ?? [], ({ release }) => release).map(
        own =>
          `From ${own[0].release}: ${someOf(
            own.map(({ object }) => object),
            all,
          )}`,
      ),
    },
    {
      title: 'Not checked',
      lines: groupBy(notChecked, ({ why }) => why).map(
        own =>
          `${own[0].why.replace(/\.$/, '')}: ${someOf(
            own.map(({ what }) => what),
            all,
          )}`,
      ),
    },
  ];
  return sections.filter(({ lines }) => lines.length > 0);
}

import { recordsOf } from '../diagnosis/changes';
import { copyable } from '../diagnosis/copyable';
import type { Judged } from '../diagnosis/Releases';
import { Precedence } from '../graph/Precedence';
import type { Finding } from '../model';
import { objectKey, type ObjectId, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { compareText, groupBy, present, unique } from '../util/collections';
import type { Guard } from '../util/Guard';
import type { Draft, Rule, RuleContext } from './Rule';
import { ignoredRules } from './unknownRule';

/** Only a checkout's findings have a place. */
export type PlacedFinding = Finding & Pick<Draft, 'place' | 'near'>;

type Context = Pick<RuleContext, 'releases' | 'graph' | 'checkout'> & {
  rules: readonly Rule[];
  guard: Guard;
  viewOf(cluster: string): View;
};

export const SEVERITIES: Finding['severity'][] = ['error', 'warning', 'info'];

/** The findings on these releases and their objects. `strays` are looked at too, whoever holds them. */
export function collectFindings(
  { rules, releases, graph, guard, viewOf, checkout }: Context,
  chosen: Judged[],
  strays: Iterable<ObjectRecord> = [],
): PlacedFinding[] {
  const refs = chosen.map(({ release }) => release.ref);
  const precedence = new Precedence(viewOf(''), releases, refs, checkout);
  const ruleNames = rules.map(({ name }) => name);
  const cycles = graph.cycles(refs);
  const cycleByRef = new Map(cycles.flatMap(cycle => cycle.map(ref => [ref, cycle] as const)));
  const contextOf = (cluster: string): RuleContext => ({
    view: viewOf(cluster),
    releases,
    graph,
    cycleOf: ref => cycleByRef.get(ref),
    precedence,
    ruleNames,
    checkout,
  });
  const onObject = (record: ObjectRecord, context: RuleContext, release?: string): Finding[] =>
    rules.flatMap(rule => {
      const draft =
        rule.onObject && guard(release ?? record.key, () => rule.onObject?.(record, context));
      return draft && !silences([record], rule)
        ? toFinding(context, rule, draft, record, release)
        : [];
    });

  const findings = chosen.flatMap(judged => {
    const { ref, id, record, members, sources = [] } = judged.release;
    const context = contextOf(id.cluster);
    const { view } = context;
    const applied = recordsOf(
      view,
      members.filter(member => !view.kinds.isRelease(member)),
    );
    const objects = present([
      record,
      ...sources.map(source => view.byKey(objectKey(source))),
      ...applied,
    ]);
    // A plain Helm release has no object of its own to annotate, so any of its objects will do.
    const own = record ? [record] : applied;
    const annotatable = ({ subject }: Draft): ObjectRecord[] =>
      subject ? present([view.byKey(objectKey(subject))]) : own;
    const onRelease = rules.flatMap(rule =>
      present([guard(ref, () => rule.onRelease?.(judged, context))].flat())
        .filter(draft => !silences(annotatable(draft), rule))
        .map(draft => toFinding(context, rule, draft, id, ref)),
    );
    return [...onRelease, ...objects.flatMap(object => onObject(object, context, ref))];
  });
  const contexts = new Map<string, RuleContext>();
  for (const record of strays) {
    const context = contexts.get(record.cluster) ?? contextOf(record.cluster);
    contexts.set(record.cluster, context);
    findings.push(...onObject(record, context));
  }
  return merged(findings).sort(
    (a, b) =>
      SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
      compareText(a.rule, b.rule) ||
      compareText(a.subject, b.subject) ||
      compareText(a.message, b.message),
  );
}

function silences(records: ObjectRecord[], rule: Rule): boolean {
  return records.some(record => ignoredRules(record).includes(rule.name));
}

function toFinding(
  { view, releases, checkout }: RuleContext,
  rule: Rule,
  draft: Draft,
  looked: ObjectId,
  release?: string,
): PlacedFinding {
  const { subject = looked, severity, message, fix, command, action, related = [] } = draft;
  return {
    rule: rule.name,
    subject: view.kinds.releaseRef(subject),
    severity,
    message,
    fix,
    ...(command && copyable(view, command, releases.get(release ?? '')?.release.destination.alias)),
    action: action && release ? { name: action, release } : undefined,
    related,
    releases: present([release]),
    ...(checkout && { place: draft.place, near: draft.near }),
  };
}

/** A source with thirty consumers is one finding. */
function merged(findings: Finding[]): Finding[] {
  const groups = groupBy(findings, ({ rule, subject, message }) => `${rule} ${subject} ${message}`);
  return [...groups.values()].map(same => {
    const releases = unique(same.flatMap(finding => finding.releases)).sort(compareText);
    return { ...(same.find(finding => finding.releases[0] === releases[0]) ?? same[0]), releases };
  });
}

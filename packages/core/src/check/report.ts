import type { Stages } from '../model';
import { SEVERITIES } from '../rules/collectFindings';
import { compareText, unique, uniqueBy } from '../util/collections';
import { maskSecrets } from '../util/mask';
import { changeOf, newFindings } from './change';
import type { JudgedRoot } from './JudgedRoot';
import { withSettings, type CheckSettings } from './settings';
import { HOME, type CheckFinding, type CheckReport } from './types';

export interface ReportInput {
  roots: JudgedRoot[];
  /** The same at the base, if there is one. */
  baseRoots?: JudgedRoot[];
  settings: CheckSettings;
  /** Those that belong to no root. */
  findings: CheckFinding[];
  notChecked: CheckReport['notChecked'];
}

/** The roots are separate clusters, so their stages run side by side. */
function sideBySide(all: Stages['order'][]): Stages['order'] {
  const length = Math.max(0, ...all.map(stages => stages.length));
  return Array.from({ length }, (_, at) => all.flatMap(stages => stages[at] ?? []));
}

export function reportOf({ roots, baseRoots, settings, ...own }: ReportInput): CheckReport {
  const paths = unique([...roots, ...(baseRoots ?? [])].map(({ root }) => root.path));
  const parts = paths.map(path => {
    const [after, before] = [roots, baseRoots].map(all =>
      all?.find(({ root }) => root.path === path),
    );
    const bare = (ref: string): string =>
      ref.startsWith(`${HOME}:`) ? ref.slice(HOME.length + 1) : ref;
    const shown = (ref: string): string => (paths.length > 1 ? `${path}:${bare(ref)}` : bare(ref));
    const stagesShown = (stages: Stages['order'] = []): Stages['order'] =>
      stages.map(stage => stage.map(shown));

    const all = after?.findings() ?? [];
    const change = baseRoots && changeOf(before, after);
    const brought = change ? newFindings(all, before?.findings() ?? []) : all;
    const raised = [...brought, ...(change?.findings ?? [])].map(each => ({
      ...each,
      subject: bare(each.subject),
    }));
    const kept = withSettings(raised, path, settings);
    const [releases, stages] = [after?.root.releases ?? [], after?.stages()];
    return {
      releases: releases
        .filter(({ isStandIn }) => !isStandIn)
        .map(({ ref, tool, declarations }) => ({
          ref: shown(ref),
          tool: tool.name,
          file: declarations[0].file,
        })),
      order: stagesShown(stages?.order),
      teardown: stagesShown(stages?.teardown),
      notChecked: releases.flatMap(({ ref, rendering }) =>
        uniqueBy(rendering.notChecked, ({ what }) => what).map(({ what, why }) => ({
          what: maskSecrets(what),
          why,
          release: shown(ref),
        })),
      ),
      findings: kept.map(each => ({
        ...each,
        subject: shown(each.subject),
        message: maskSecrets(each.message),
        related: each.related.map(shown),
      })),
      ignored: raised.length - kept.length,
      older: all.length - brought.length,
      touched: change?.releases.map(each => ({ ...each, ref: shown(each.ref) })) ?? [],
      rollout: stagesShown(change?.order),
      pruned:
        change?.pruned.map(({ object, release }) => ({
          object: shown(object),
          release: shown(release),
        })) ?? [],
    };
  });
  return {
    roots: roots.map(({ root }) => root.path),
    releases: parts.flatMap(part => part.releases).sort((a, b) => compareText(a.ref, b.ref)),
    order: sideBySide(parts.map(part => part.order)),
    teardown: sideBySide(parts.map(part => part.teardown)),
    notChecked: [...parts.flatMap(part => part.notChecked), ...own.notChecked],
    findings: [
      ...parts.flatMap(part => part.findings),
      ...withSettings(own.findings, '', settings),
    ].sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity)),
    ignored: parts.reduce((sum, part) => sum + part.ignored, 0),
    change: baseRoots && {
      releases: parts.flatMap(part => part.touched),
      order: sideBySide(parts.map(part => part.rollout)),
      pruned: parts.flatMap(part => part.pruned),
      olderFindings: parts.reduce((sum, part) => sum + part.older, 0),
    },
  };
}

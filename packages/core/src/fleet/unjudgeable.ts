import type { Judged } from '../diagnosis/Releases';
import { reachVerdict } from '../diagnosis/verdict';
import { problemOf, type Problem } from '../health/Problem';
import { REASONS } from '../health/reasons';
import { NOT_VISIBLE } from '../release/Effect';
import type { Tool } from '../release/Tool';
import { objectKey } from '../store/record';
import type { View } from '../store/View';
import { maskSecrets } from '../util/mask';
import { gist } from '../util/words';
import { EXTENSION_ADVICE } from './contain';
import type { Registry } from './Registry';

const ADVICE: Partial<Record<string, string>> = {
  ExtensionError: EXTENSION_ADVICE,
  InputError: 'Check that field in the object, and the extension that reads it.',
};

/** Stands in for a release whose judging threw, so that one odd object costs only itself. */
export function unjudgeable(
  registry: Registry,
  view: View,
  ref: string,
  error: Error,
): Judged | undefined {
  const problem = problemOf(REASONS.CannotJudge, {
    summary: `GitOps Health failed to judge this release: ${gist(maskSecrets(error.message))}.`,
    advice:
      ADVICE[error.name] ??
      'This is a bug in GitOps Health. Please report it, with a dump from "gitops snapshot".',
  });
  return standIn(registry, view, ref, problem);
}

/** For a stand-in: the tool's hooks would expect a release that it has described itself. */
export function withoutHooks({ name, title, releases }: Tool): Tool {
  return { name, title, releases, reapply: () => ({}) };
}

/** A release of which only the name is known. It is `unknown`, and the problem says why. */
export function standIn(
  registry: Registry,
  view: View,
  ref: string,
  problem: Problem,
): Judged | undefined {
  const found = registry.resolve(ref);
  if (!found) return undefined;
  const { tool, kind, id } = found;
  const assessment: Omit<Judged, 'verdict'> = {
    searchText: ref.toLowerCase(),
    release: {
      ref,
      tool: withoutHooks(tool),
      id,
      record: view.byKey(objectKey(id)),
      barrier: kind.barrier,
      destination: { cluster: id.cluster, namespace: id.namespace },
      members: [],
      controller: { word: 'not read', says: 'waiting' },
      attempt: { phase: 'pending', revisions: [], applied: [] },
      revision: {},
      problems: [],
      waits: [],
      edges: [],
      actions: [],
      deletion: 'keeps',
    },
    problems: [{ ...problem, effect: NOT_VISIBLE }],
    replicas: [],
    children: [],
    notChecked: [],
  };
  return { ...assessment, verdict: reachVerdict(assessment, []) };
}

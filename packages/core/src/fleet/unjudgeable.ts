import type { Judged } from '../diagnosis/Releases';
import { reachVerdict } from '../diagnosis/verdict';
import { problemOf } from '../health/Problem';
import { REASONS } from '../health/reasons';
import { NOT_VISIBLE } from '../release/Effect';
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
  const found = registry.resolve(ref);
  if (!found) return undefined;
  const { tool, kind, id } = found;
  const assessment: Omit<Judged, 'verdict'> = {
    searchText: ref.toLowerCase(),
    release: {
      ref,
      // Its hooks would expect a release that it has described itself.
      tool: { name: tool.name, title: tool.title, releases: tool.releases, reapply: () => ({}) },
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
    problems: [
      {
        ...problemOf(REASONS.CannotJudge, {
          summary: `GitOps Health failed to judge this release: ${gist(maskSecrets(error.message))}.`,
          advice:
            ADVICE[error.name] ??
            'This is a bug in GitOps Health. Please report it, with a dump from "gitops snapshot".',
        }),

        effect: NOT_VISIBLE,
      },
    ],
    replicas: [],
    children: [],
    notChecked: [],
  };
  return { ...assessment, verdict: reachVerdict(assessment, []) };
}

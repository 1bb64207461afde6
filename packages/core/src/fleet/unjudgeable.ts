import { reachVerdict } from '../diagnosis/verdict';
import { refOf, type ObjectId, type ObjectRecord } from '../store/record';
import { TOOLS } from '../tools';
import { maskSecrets } from '../util/mask';
import { gist } from '../util/words';
import type { Judged } from './Releases';

/** Stands in for a release whose judging threw, so that one odd object costs only itself. */
export function unjudgeable(
  record: ObjectRecord,
  name: Omit<ObjectId, 'group'>,
  error: Error,
): Judged {
  const ref = refOf(name);
  const tool = TOOLS.find(each => each.releasesOf(record).includes(ref)) ?? TOOLS[0];
  const assessment: Omit<Judged, 'verdict'> = {
    searchText: ref.toLowerCase(),
    release: {
      ref,
      tool: tool.name,
      record,
      id: { ...name, group: record.group },
      destination: { cluster: name.cluster, namespace: name.namespace },
      members: [],
      word: { word: 'not read', says: 'waiting' },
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
        status: 'unknown',
        reason: 'CannotJudge',
        summary: `GitOps Health failed to judge this release: ${gist(maskSecrets(error.message))}.`,
        advice:
          'This is a bug in GitOps Health. Please report it, with a dump from "gitops snapshot".',
        path: [],
        stopsApply: true,
        ofMembers: true,
      },
    ],
    replicas: [],
    children: [],
    notChecked: [],
  };
  return { ...assessment, verdict: reachVerdict(assessment, []) };
}

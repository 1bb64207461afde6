import { named, REASONS, shortRevision, sinceWords, type Rule } from '../../../extension';
import { SOURCE_GROUP, type Source } from '../kinds';
import { FLUX_REASONS } from '../reasons';
import { sourceProblem } from '../source';

export const staleArtifact: Rule = {
  name: 'stale-artifact',
  needs: 'observed',
  onObject(record, { view }) {
    if (record.group !== SOURCE_GROUP) return undefined;
    const source = record as Source;
    const { artifact } = source.data;
    const problem = artifact && sourceProblem(view, source);
    // A chart that cannot be built stops its release, which then says so itself.
    const hidden =
      problem?.reason === FLUX_REASONS.StaleArtifact ||
      (problem?.reason === REASONS.SourceFailed && source.kind !== 'HelmChart');
    if (!artifact || !problem || !hidden) return undefined;
    return {
      severity: 'error',
      message: `${named(source)} has failed to fetch${sinceWords(problem.since)} but still serves ${shortRevision(artifact.revision)}, so the releases that use it report Ready on old code. Flux sees no newer commit, and loses this artifact too if source-controller restarts.`,
      fix: problem.advice ?? '',
      command: problem.command,
      action: 'reconcile',
    };
  },
};

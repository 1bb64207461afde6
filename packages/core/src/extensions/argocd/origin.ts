import { posix } from 'node:path';
import {
  commitIn,
  isKind,
  isWorkload,
  named,
  type Deploy,
  type GitSource,
  type Release,
  type ToolOrigin,
} from '../../extension';
import { APPLICATION, type Application } from './kinds';
import { isUnderWay, lastDeploy, runningRevisions } from './revisions';
import { mainSourceIndex, type AppSource } from './sources';

export function applicationOrigin({ id, record }: Release): ToolOrigin {
  if (!isKind(id, APPLICATION)) return { sources: [], deploys: [] };
  const app = record as Application;
  const { sources, history, sync, hydration } = app.data;
  const operation = lastDeploy(app);
  const main = mainSourceIndex(sources);
  // The commits of a hydrated branch are written by Argo CD, so there is nothing to revert there.
  const inGit = [...sources.keys()].filter(index => !sources[index].chart && !hydration);
  const deploy = (revisions: string[], rest: Omit<Deploy, 'revision'>): Deploy => ({
    revision: revisions[main] ?? '',
    commits: inGit.map(index => commitIn(revisions[index])),
    chartVersion: sources.at(main)?.chart && revisions[main],
    ...rest,
  });
  const deploys = history
    .map(({ revisions, startedAt, at }) =>
      deploy(revisions, { outcome: 'succeeded', startedAt, finishedAt: at }),
    )
    .reverse();
  // Argo CD's own history has only the syncs that succeeded.
  if (operation && operation.phase !== 'Succeeded') {
    const outcome = isUnderWay(operation) ? 'running' : 'failed';
    deploys.unshift(deploy(operation.revisions, { outcome, startedAt: operation.startedAt }));
  }

  const compared = app.data.revisions;
  const running = runningRevisions(app);
  return {
    sources: inGit.map((index): GitSource => {
      const { url, ref, path, recurse } = sources[index];
      return {
        url,
        ref,
        path,
        recurse,
        extraPaths: extraPathsIn(sources[index], sources),
        wanted: commitIn(compared[index]),
        attempted: sync === 'Unknown' ? undefined : commitIn(operation?.revisions[index]),
        running: commitIn(running?.[index]),
      };
    }),
    deploys,
    hooks: operation?.resources.filter(each => each.hookType && isWorkload(each)).map(named),
  };
}

/** Its own value files and components, and the files that other sources name as `$alias/path`. */
function extraPathsIn({ path = '.', alias, files = [] }: AppSource, all: AppSource[]): string[] {
  const prefix = `$${alias}/`;
  return [
    ...files
      .filter(file => !file.startsWith('$'))
      .map(file => (file.startsWith('/') ? file : posix.join(path, file))),
    ...all
      .flatMap(source => source.files ?? [])
      .filter(file => file.startsWith(prefix))
      .map(file => file.slice(prefix.length)),
  ];
}

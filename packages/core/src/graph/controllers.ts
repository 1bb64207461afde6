// Nothing in a cluster says which workload controls a custom kind, so it is inferred from evidence.
import type { Releases } from '../diagnosis/Releases';
import { CRD, crdKey } from '../kinds/infrastructure';
import { bindingsKey, writersKey, type BindingData } from '../kinds/rbac';
import { isLongRunning } from '../kinds/workloads';
import { serviceAccountKey, workloadNameKey } from '../store/indexKeys';
import { idOf, objectKey, type ObjectRecord } from '../store/record';
import type { View } from '../store/View';
import { groupBy, maxBy, unique, uniqueBy } from '../util/collections';
import { named } from '../util/words';

export interface Controller {
  release: string;
  /** Absent where the only evidence is which release installs the CRD. */
  workload?: ObjectRecord;
  /** Each is a clause. */
  evidence: string[];
}

interface Clue {
  release: string;
  workload?: ObjectRecord;
  weight: number;
  says: string;
}

/** The release that most likely installs the controller of this object. */
export function inferController(
  view: View,
  releases: Releases,
  object: ObjectRecord,
): Controller | undefined {
  const { cluster, group, kind } = object;
  const [crd] = view.list(crdKey(cluster, group, kind), CRD);
  const plurals = crd ? [crd.data.plural] : likelyPlurals(kind);
  const about = (workload: ObjectRecord, weight: number, says: string): Clue[] =>
    isLongRunning(workload)
      ? releases.holdersOf(workload.key).map(release => ({ release, workload, weight, says }))
      : [];

  const byName = unique(object.managers.map(({ manager }) => manager))
    .filter(manager => !view.kinds.isApplier(manager))
    .flatMap(manager =>
      view
        .list(workloadNameKey(cluster, manager))
        .flatMap(workload =>
          about(workload, 3, `the field manager ${manager} writes to ${named(object)}`),
        ),
    );
  const byRole = writers(view, object, plurals).flatMap(({ workload, role }) =>
    about(workload, 2, `${named(role)} lets ${named(workload)} write ${kind} objects`),
  );
  const definitions = plurals.map(plural => idOf(CRD, cluster, '', `${plural}.${group}`));
  const installers = definitions.flatMap(id =>
    releases.holdersOf(objectKey(id)).map(release => ({ release, id })),
  );
  const byCrd = installers.flatMap(({ release, id }): Clue[] => {
    const workloads = releases.get(release)?.release.members.filter(isLongRunning) ?? [];
    const workload = workloads.length === 1 ? view.byKey(objectKey(workloads[0])) : undefined;
    return workloads.length > 0
      ? [{ release, workload, weight: 1, says: `it installs the CRD ${id.name}` }]
      : [];
  });

  const candidates = groupBy([...byName, ...byRole, ...byCrd], ({ release }) => release).values();
  const clues = maxBy(candidates, own =>
    unique(own.map(({ weight }) => weight)).reduce((a, b) => a + b),
  );
  return (
    clues && {
      release: clues[0].release,
      workload: clues[0].workload,
      evidence: uniqueBy(clues, ({ weight }) => String(weight))
        .map(({ says }) => says)
        .reverse(),
    }
  );
}

function writers(
  view: View,
  { cluster, group }: ObjectRecord,
  plurals: string[],
): { workload: ObjectRecord; role: ObjectRecord }[] {
  const roles = unique(
    [...plurals, '*'].flatMap(resource => view.list(writersKey(cluster, group, resource))),
  );
  return roles.flatMap(role =>
    view
      .list<BindingData>(bindingsKey(role.key))
      .flatMap(binding =>
        binding.data.accounts.flatMap(({ namespace = binding.namespace, name }) =>
          view.list(serviceAccountKey(cluster, namespace, name)),
        ),
      )
      .map(workload => ({ workload, role })),
  );
}

/** For a kind whose CRD is not seen. */
function likelyPlurals(kind: string): string[] {
  const word = kind.toLowerCase();
  return [`${word}s`, `${word}es`, `${word.slice(0, -1)}ies`, word];
}

import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { EntityRefLink, useEntity } from '@backstage/plugin-catalog-react';
import type { EntityResponse } from '@gitops-health/plugin-gitops-common';
import type { ReactNode } from 'react';
import { Answer } from '../common/Answer';
import { ClusterScope } from '../common/ClusterScope';
import { Folded } from '../common/Folded';
import { Notice } from '../common/Notice';
import { count } from '../common/words';
import { useLive } from '../data/useLive';
import { WarningsContext } from './warningsContext';

/** Loads the health of the current entity, with all that limits how far it can be trusted. */
export function EntityHealth(props: { children(health: EntityResponse): ReactNode }): JSX.Element {
  const path = parseEntityRef(stringifyEntityRef(useEntity().entity));
  const live = useLive('/v1/entities/{kind}/{namespace}/{name}', {
    path,
    query: { logLines: true },
  });
  return (
    <Answer live={live} what="this entity's releases">
      {health => (
        <ClusterScope clusters={health.clusters}>
          {health.warnings.map(warning => (
            <Notice key={warning} severity="warning">
              {warning}
            </Notice>
          ))}
          {Boolean(health.omitted) && (
            <Notice severity="info" title={`${count(health.omitted ?? 0, 'release')} left out.`}>
              Only the {health.releases.length} with the worst status are shown. The GitOps page
              lists all of them.
            </Notice>
          )}
          {health.unmatched && (
            <Notice severity="warning" title="No release was found for:">
              <Folded items={health.unmatched} limit={3} gap={0} keyOf={ref => ref}>
                {ref => (
                  <EntityRefLink entityRef={ref} hideIcon color="inherit" underline="always" />
                )}
              </Folded>
            </Notice>
          )}
          <WarningsContext.Provider value={health.warnings}>
            {props.children(health)}
          </WarningsContext.Provider>
        </ClusterScope>
      )}
    </Answer>
  );
}

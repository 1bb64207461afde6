import { useRouteRef } from '@backstage/core-plugin-api';
import { useLocation } from 'react-router-dom';
import { Clusters } from '../clusters/Clusters';
import { Stack } from '../common/layout';
import { Notice } from '../common/Notice';
import { Root } from '../common/Root';
import { withQuery } from '../common/links';
import { AllReleases } from '../oncall/AllReleases';
import { BrokenNow } from '../oncall/BrokenNow';
import { useFilters } from '../oncall/useFilters';
import { rootRouteRef } from '../routes';
import { ReasonsPage } from './ReasonsPage';
import { ReleasePage } from './ReleasePage';
import { TabLinks } from './TabLinks';

const VIEWS = new Map([
  ['', BrokenNow],
  ['/releases', AllReleases],
  ['/clusters', Clusters],
  ['/release', ReleasePage],
  ['/reasons', ReasonsPage],
]);

/** All that is under `/gitops`, without the header, which each frontend system makes its own way. */
export function GitOpsContent(): JSX.Element {
  const root = useRouteRef(rootRouteRef)().replace(/\/$/, '');
  const path = useLocation().pathname.slice(root.length).replace(/\/$/, '');
  const { filters } = useFilters();
  const View = VIEWS.get(path);
  const kept = path === '/release' ? {} : filters;
  const tabs = [
    { id: '/', label: 'Broken now', to: withQuery(root || '/', kept) },
    { id: '/releases', label: 'All releases', to: withQuery(`${root}/releases`, kept) },
    { id: '/clusters', label: 'Clusters', to: withQuery(`${root}/clusters`, kept) },
  ];

  return (
    <Root>
      <Stack>
        <TabLinks
          label="Views"
          tabs={tabs}
          active={tabs.find(({ id }) => id === (path || '/'))?.id}
        />
        {View ? (
          <View />
        ) : (
          <Notice severity="warning" title="There is no such page.">
            Choose one of the tabs above.
          </Notice>
        )}
      </Stack>
    </Root>
  );
}

import { discoveryApiRef, fetchApiRef } from '@backstage/core-plugin-api';
import {
  createExtensionTester,
  renderInTestApp,
  renderTestApp,
} from '@backstage/frontend-test-utils';
import { EntityProvider } from '@backstage/plugin-catalog-react';
import { screen } from '@testing-library/react';
import { Route, Routes } from 'react-router-dom';
import { EntityGitOpsCard, gitopsApiRef, GitOpsPage } from '.';
import { causes, diagnosis, health, release } from './__testUtils__/answers';
import { BASE_URL, client, entity, ENTITY_PATH, mockBackend, show } from './__testUtils__/portal';
import plugin from './alpha';

const backend = mockBackend();
const apis: any = [
  [discoveryApiRef, { getBaseUrl: async () => BASE_URL }],
  [fetchApiRef, { fetch: (url: string) => fetch(url) }],
];

beforeEach(() => {
  backend.get('/causes', causes([diagnosis()]));
  backend.get(ENTITY_PATH, health([release({ diagnosis: diagnosis() })]));
});

describe('the new frontend system', () => {
  it('serves the on-call page at /gitops, without signals', async () => {
    renderTestApp({ features: [plugin], initialRouteEntries: ['/gitops'], apis });
    expect(await screen.findByText('web keeps crashing.')).toBeVisible();
  });

  it.each(['entity-card:gitops/health', 'entity-content:gitops/diagnostics'] as const)(
    'renders %s',
    async id => {
      const element = createExtensionTester(plugin.getExtension(id)).reactElement();
      renderInTestApp(<EntityProvider entity={entity}>{element}</EntityProvider>, {
        apis: [[gitopsApiRef, client]],
      });
      expect(await screen.findByText('web keeps crashing.')).toBeVisible();
    },
  );
});

describe('the legacy frontend system', () => {
  it('serves the on-call page under its own header', async () => {
    await show(
      <Routes>
        <Route path="/gitops" element={<GitOpsPage />} />
      </Routes>,
      { at: '/gitops' },
    );
    expect(await screen.findByText('web keeps crashing.')).toBeVisible();
    expect(screen.getByRole('heading', { name: 'GitOps Health' })).toBeVisible();
  });

  it('renders the card', async () => {
    await show(<EntityGitOpsCard />);
    expect(await screen.findByText('web keeps crashing.')).toBeVisible();
  });
});

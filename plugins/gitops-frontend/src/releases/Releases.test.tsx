import { imageArtifact } from '@gitops-health/plugin-gitops-common';
import { screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { diagnosis, health, POD, release, WEB } from '../__testUtils__/answers';
import { entity, ENTITY_PATH, mockBackend, show } from '../__testUtils__/portal';
import { ReleasesTab } from '../entity/tabs';

const backend = mockBackend();
const [OLD, NEW] = ['a'.repeat(40), 'b'.repeat(40)];
const pod = {
  ref: POD,
  kind: 'Pod',
  name: 'web-1',
  state: 'failing',
  containers: ['app'],
  children: [],
};
const resources = {
  resources: [
    {
      ref: 'prod:Deployment/shop/web',
      kind: 'Deployment',
      name: 'web',
      state: 'failing',
      children: [pod],
    },
  ],
  omitted: 0,
};

it('sets environments side by side, with what differs', async () => {
  backend.get(
    ENTITY_PATH,
    health([
      release({
        ref: 'staging:Kustomization/flux-system/web',
        environment: 'staging',
        images: ['registry.test/web:1.10.0'],
        comparison: { family: 'Kustomization web', artifacts: [] },
      }),
      release({
        environment: 'production',
        images: ['registry.test/web:1.9.0'],
        comparison: {
          family: 'Kustomization web',
          artifacts: [
            {
              ...imageArtifact('registry.test/web:1.9.0'),
              drift: { relation: 'older', environment: 'staging', version: '1.10.0' },
            },
          ],
        },
        diagnosis: diagnosis(),
        controller: { word: 'Ready', agrees: false },
        revision: { running: `main@sha1:${OLD}`, wanted: `main@sha1:${NEW}` },
        source: { url: 'ssh://git@github.com/acme/fleet.git' },
      }),
    ]),
  );
  await show(<ReleasesTab />);

  const [, staging, production] = await screen.findAllByRole('row');
  expect(staging).not.toHaveTextContent(/says|than/);
  expect(production).toHaveTextContent('Flux says “Ready”');
  expect(production).toHaveTextContent('Older than staging (1.10.0)');
  expect(production).toHaveTextContent(/desired main@bbbbbbb.*running main@aaaaaaa/);
  expect(within(production).getByRole('link', { name: /bbbbbbb/ })).toHaveAttribute(
    'href',
    `https://github.com/acme/fleet/commit/${NEW}`,
  );
});

it('opens a row down to its Pods by keyboard, and keeps it open through an update', async () => {
  backend.get(ENTITY_PATH, health([release()]));
  const asked = backend.get('/resources', resources);
  const logs = backend.get('/logs', { pod: POD, container: 'app', previous: false, lines: [] });
  const { signal, query } = await show(<ReleasesTab />);

  (await screen.findByRole('button', { name: /^web in prod/ })).focus();
  await userEvent.keyboard('{Enter}');
  await userEvent.click(await screen.findByRole('button', { name: 'Log of web-1' }));
  await screen.findByText('The log is empty.');
  expect(asked[0]).toEqual({ ref: WEB, entity: 'component:default/web' });
  expect(logs[0]).toEqual({ ref: WEB, pod: POD, container: 'app', previous: 'false' });
  expect(query()).toEqual({ open: WEB });

  backend.get(ENTITY_PATH, health([release({ diagnosis: diagnosis() })]));
  await signal();
  await screen.findByText('web keeps crashing.');
  expect(screen.getByRole('button', { name: 'Log of web-1' })).toHaveFocus();
  expect(screen.getByText('The log is empty.')).toBeVisible();
});

it.each([
  ['https://argo.test/applications/web', 2],
  // eslint-disable-next-line no-script-url
  ['javascript:alert(1)', 0],
  ['data:text/html,hello', 0],
])('links to the source and the UI at %s %i times', async (url, links) => {
  backend.get(ENTITY_PATH, health([release({ source: { url }, link: { title: 'Argo CD', url } })]));
  backend.get('/resources', resources);
  const { container } = await show(<ReleasesTab />, { at: `/?open=${WEB}` });

  await screen.findByText(url);
  expect(container.querySelectorAll(`a[href="${url}"]`)).toHaveLength(links);
});

it('tells an entity that matches nothing what was looked for', async () => {
  const lookedFor = [{ annotation: 'argocd/app-name', value: 'wbe' }];
  backend.get(
    ENTITY_PATH,
    health([], { noMatch: { lookedFor, clusters: ['prod'], nearest: [WEB] } }),
  );
  await show(<ReleasesTab />);

  expect(await screen.findByText('argocd/app-name: wbe')).toBeVisible();
  expect(screen.getByText('Searched for (clusters: prod)')).toBeVisible();
  expect(screen.getByText(/gitops-health.dev\/releases: prod:Kustomization/)).toBeVisible();
});

it('gives an entity without annotations a hint, and asks the backend nothing', async () => {
  const asked = backend.get(ENTITY_PATH, health([]));
  await show(<ReleasesTab />, { entity: { ...entity, metadata: { name: 'web' } } });

  expect(await screen.findByText('Missing annotation')).toBeVisible();
  expect(screen.getByText(/releases: Application\/argocd\/web/)).toBeVisible();
  expect(asked).toEqual([]);
});

it('tells the wanted image from the running one, and that a failing release is suspended', async () => {
  const others = [diagnosis({ id: 'paused', status: 'suspended' })];
  const stuck = { images: ['web:2'], previousImages: ['web:1'], diagnosis: diagnosis({ others }) };
  backend.get(ENTITY_PATH, health([release(stuck)]));
  await show(<ReleasesTab />);

  const [, row] = await screen.findAllByRole('row');
  expect(row).toHaveTextContent(/FailingSuspended.*desired web:2running web:1/);
});

it("disables an action with the reason and the annotation, in the tool's own terms", async () => {
  const ref = 'prod:Application/argocd/web';
  const withheld = {
    actions: ['reconcile' as const],
    reason: 'Not confirmed.',
    annotation: 'a: b',
  };
  backend.get(ENTITY_PATH, health([release({ ref, withheld })]));
  backend.get('/resources', resources);
  await show(<ReleasesTab />, { at: `/?open=${ref}` });

  const button = await screen.findByRole('button', { name: 'Refresh…' });
  expect(button).toBeDisabled();
  expect(button).toHaveAccessibleDescription('Not confirmed.');
  expect(screen.getByRole('button', { name: 'Copy annotation' })).toBeVisible();
});

it('shows the worst of many releases first, and the rest on request', async () => {
  const of = (name: string, status: 'failing' | 'healthy') =>
    release({ ref: `prod:Helm/shop/${name}`, status, comparison: { family: name, artifacts: [] } });
  const counts = { failing: 1, healthy: 2 };
  backend.get(ENTITY_PATH, ({ cursor }: any) =>
    cursor
      ? health([of('a', 'healthy'), of('c', 'healthy')], { counts, omitted: 1 })
      : health([of('a', 'healthy'), of('b', 'failing')], { counts, omitted: 1, nextCursor: 'c' }),
  );
  await show(<ReleasesTab />);

  await screen.findByText(/the worst 2 of 3 releases are shown\. In all: 1 failing, 2 healthy/);
  await userEvent.click(screen.getByRole('button', { name: 'Show more' }));
  await screen.findByText('c');
  const [, ...rows] = screen.getAllByRole('row');
  expect(rows.map(row => row.textContent?.[0])).toEqual(['b', 'a', 'c']);
  expect(screen.queryByText(/the worst|Show more/)).toBeNull();
});

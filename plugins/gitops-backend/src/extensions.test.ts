import path from 'node:path';
import { createBackendFeatureLoader, createBackendModule } from '@backstage/backend-plugin-api';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { gitopsExtensionPoint } from '@gitops-health/plugin-gitops-node';
import { component } from './__testUtils__/company';
import { application } from './__testUtils__/objects';
import { eventually, startPlugin } from './__testUtils__/startPlugin';

const NAMESAKE = path.resolve(__dirname, '../../../testdata/extensions/namesake.cjs');

const moduleWith = (file: string) =>
  createBackendModule({
    pluginId: 'gitops',
    moduleId: 'acme',
    register: env =>
      env.registerInit({
        deps: { gitops: gitopsExtensionPoint },
        init: async ({ gitops }) => gitops.addExtension(file),
      }),
  });

// startTestBackend does not look into loaders, and would make up a second plugin for a bare module.
const adding = (file: string) => createBackendFeatureLoader({ loader: () => [moduleWith(file)] });

it('keeps apart the releases of two tools whose kinds have one name', async () => {
  const metadata = { name: 'web', namespace: 'argocd' };
  const entities = [
    component('acme', { 'gitops-health.dev/releases': 'Application.acme.io/argocd/web' }),
    component('argo', { 'argocd/app-name': 'web' }),
  ];
  const plugin = await startPlugin({
    features: [adding(NAMESAKE), catalogServiceMock.factory({ entities })],
    clusters: {
      production: [
        application('web', []),
        { apiVersion: 'acme.io/v1', kind: 'Application', metadata },
      ],
    },
  });
  try {
    const ref = 'production:Application.acme.io/argocd/web';
    await eventually(async () => {
      expect((await plugin.entity('acme')).releases).toMatchObject([{ ref, tool: 'acme' }]);
    });
    expect((await plugin.entity('argo')).releases).toMatchObject([{ tool: 'argocd' }]);
    expect((await plugin.get(`/v1/release?ref=${ref}`)).release).toMatchObject({ ref });
    expect((await plugin.get('/v1/releases?tool=acme')).releases).toMatchObject([{ ref }]);
  } finally {
    await plugin.stop();
  }
});

it('does not start with an extension that is missing', async () => {
  await expect(startPlugin({ features: [adding('/absent.js')] })).rejects.toThrow(
    /Extension \/absent.js/,
  );
});

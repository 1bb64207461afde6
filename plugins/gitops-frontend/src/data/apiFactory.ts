import { createApiFactory, discoveryApiRef, fetchApiRef } from '@backstage/core-plugin-api';
import { gitopsApiRef } from './GitOpsApi';
import { GitOpsClient } from './GitOpsClient';

export const apiFactory = createApiFactory({
  api: gitopsApiRef,
  deps: { discoveryApi: discoveryApiRef, fetchApi: fetchApiRef },
  factory: apis => new GitOpsClient(apis),
});

import { ReactRouterV6PageRouter } from '@backstage/frontend-adapter-react-router-v6';
import { Container } from '@backstage/ui';
import { GitOpsContent } from './GitOpsContent';

export function AlphaPage(): JSX.Element {
  return (
    <ReactRouterV6PageRouter>
      <Container pb="6">
        <GitOpsContent />
      </Container>
    </ReactRouterV6PageRouter>
  );
}

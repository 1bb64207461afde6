import { Content } from '@backstage/core-components';
import { ReactRouterV6PageRouter } from '@backstage/frontend-adapter-react-router-v6';
import { GitOpsContent } from './GitOpsContent';

export function AlphaPage(): JSX.Element {
  return (
    <ReactRouterV6PageRouter>
      <Content>
        <GitOpsContent />
      </Content>
    </ReactRouterV6PageRouter>
  );
}

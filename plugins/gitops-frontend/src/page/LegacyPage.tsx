import { Content, Header, Page } from '@backstage/core-components';
import { GitOpsContent } from './GitOpsContent';

export function LegacyPage(): JSX.Element {
  return (
    <Page themeId="tool">
      <Header title="GitOps Health" />
      <Content>
        <GitOpsContent />
      </Content>
    </Page>
  );
}

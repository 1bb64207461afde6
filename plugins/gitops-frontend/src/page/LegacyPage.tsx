import { Container, Header } from '@backstage/ui';
import { GitOpsContent } from './GitOpsContent';

export function LegacyPage(): JSX.Element {
  return (
    <main>
      <Header title="GitOps Health" />
      <Container pb="6">
        <GitOpsContent />
      </Container>
    </main>
  );
}

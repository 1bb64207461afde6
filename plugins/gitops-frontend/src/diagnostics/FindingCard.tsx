import type { Finding, Status } from '@gitops-health/plugin-gitops-common';
import Box from '@material-ui/core/Box';
import { Code, Muted, Row, Stack } from '../common/layout';
import { ClusterName, ObjectName } from '../common/names';
import { StatusCard, Tag } from '../common/StatusLabel';
import { clusterOf } from '../common/words';
import { Advice } from './Advice';

const SEVERITIES: Record<Finding['severity'], { word: string; color: Status }> = {
  error: { word: 'Error', color: 'failing' },
  warning: { word: 'Warning', color: 'blocked' },
  info: { word: 'Advice', color: 'unknown' },
};

export function findingKey({ rule, subject, message }: Finding): string {
  return `${rule} ${subject} ${message}`;
}

export function worstFindingsFirst(findings: Finding[]): Finding[] {
  const order = Object.keys(SEVERITIES);
  return [...findings].sort((a, b) => order.indexOf(a.severity) - order.indexOf(b.severity));
}

export function FindingCard({ finding }: { finding: Finding }): JSX.Element {
  const { subject, severity, related, releases } = finding;
  const cluster = clusterOf(subject);
  return (
    <StatusCard status={SEVERITIES[severity].color}>
      <Box p={2}>
        <Stack gap={1.5}>
          <Row gap={1.5}>
            <Tag alarm={severity === 'error'}>{SEVERITIES[severity].word}</Tag>
            <strong>
              <Code>{finding.rule}</Code>
            </strong>
            <ObjectName object={subject} isRelease={releases.includes(subject)} />
            {cluster && <ClusterName name={cluster} />}
          </Row>
          <Box maxWidth="110ch">{finding.message}</Box>
          <Advice text={finding.fix} of={finding} />
          {related.length > 0 && (
            <Row gap={2}>
              <Muted>Related:</Muted>
              {related.map(ref => (
                <ObjectName key={ref} object={ref} isRelease={releases.includes(ref)} />
              ))}
            </Row>
          )}
        </Stack>
      </Box>
    </StatusCard>
  );
}

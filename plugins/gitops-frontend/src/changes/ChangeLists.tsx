import type { Commit, FieldChange } from '@gitops-health/plugin-gitops-common';
import { Folded } from '../common/Folded';
import { Code, Muted, Row } from '../common/layout';
import { Link } from '../common/Link';
import { Tag } from '../common/StatusLabel';
import { Time } from '../common/Time';
import { describeValues } from './changeWords';

export function ChangedFields({ fields }: { fields: FieldChange[] }): JSX.Element | null {
  if (fields.length === 0) return null;
  return (
    <Folded items={fields} limit={4} gap={0.5} keyOf={each => `${each.object} ${each.field}`}>
      {each => (
        <Row>
          <Muted>{each.object}</Muted>
          {each.field !== 'object' && (
            <strong>
              <Code>{each.field}</Code>
            </strong>
          )}
          <Code>{describeValues(each)}</Code>
        </Row>
      )}
    </Folded>
  );
}

/** With `suspects`, the first is marked as the likeliest. */
export function Commits(props: {
  commits: Commit[];
  cluster?: string;
  suspects?: boolean;
}): JSX.Element | null {
  const { commits, cluster, suspects } = props;
  if (commits.length === 0) return null;
  return (
    <Folded items={commits} limit={3} gap={0.5} keyOf={({ sha }) => sha}>
      {({ sha, subject, author, at, url, pullRequestUrl }) => {
        const hash = <Code title={sha}>{sha.slice(0, 7)}</Code>;
        return (
          <Row>
            {suspects && sha === commits[0].sha && <Tag alarm>Suspect commit</Tag>}
            {url ? <Link to={url}>{hash}</Link> : hash}
            <span>{subject}</span>
            <Muted>
              {author}, <Time at={at} cluster={cluster} />
            </Muted>
            {pullRequestUrl && <Link to={pullRequestUrl}>Pull request</Link>}
          </Row>
        );
      }}
    </Folded>
  );
}

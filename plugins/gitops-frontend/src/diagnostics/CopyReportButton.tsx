import type { Finding, LogEvidence } from '@gitops-health/plugin-gitops-common';
import Button from '@material-ui/core/Button';
import CheckIcon from '@material-ui/icons/Check';
import CopyIcon from '@material-ui/icons/FileCopyOutlined';
import { useContext, useState } from 'react';
import useCopyToClipboard from 'react-use/esm/useCopyToClipboard';
import useInterval from 'react-use/esm/useInterval';
import { unstable_serialize, useSWRConfig } from 'swr';
import { useStaleSince } from '../common/Answer';
import { ClustersContext } from '../common/clusterContext';
import { markdownReport } from './markdownReport';
import { logQuery } from './PodLog';
import type { RootCause } from './rootCauses';

const CONFIRM_MS = 2000;

export function CopyReportButton(props: {
  title: string;
  causes: RootCause[];
  findings: Finding[];
}): JSX.Element {
  const clusters = useContext(ClustersContext);
  const staleSince = useStaleSince();
  const { cache } = useSWRConfig();
  const [{ error }, copy] = useCopyToClipboard();
  const [clicked, setClicked] = useState(false);
  useInterval(() => setClicked(false), clicked ? CONFIRM_MS : null);

  function copyReport(): void {
    // From the cache: a browser allows copying only while it is handling the click.
    const linesOf = (release: string, log: LogEvidence): string[] | undefined =>
      cache.get(unstable_serialize(logQuery(release, log)))?.data?.lines;
    copy(markdownReport({ ...props, url: window.location.href, clusters, staleSince, linesOf }));
    setClicked(true);
  }

  const outcome = error ? 'Could not copy' : 'Copied';
  return (
    <Button
      size="small"
      variant="outlined"
      style={{ textTransform: 'none', justifySelf: 'start' }}
      startIcon={clicked && !error ? <CheckIcon /> : <CopyIcon />}
      aria-live="polite"
      onClick={copyReport}
    >
      {clicked ? outcome : 'Copy as Markdown'}
    </Button>
  );
}

import Button from '@material-ui/core/Button';
import CheckIcon from '@material-ui/icons/Check';
import CopyIcon from '@material-ui/icons/FileCopyOutlined';
import { useContext, useState } from 'react';
import useCopyToClipboard from 'react-use/esm/useCopyToClipboard';
import useInterval from 'react-use/esm/useInterval';
import { useStaleSince } from '../common/Answer';
import { ClustersContext } from '../common/clusterContext';
import { WarningsContext } from '../entity/warningsContext';
import { markdownReport, type Report } from './markdownReport';
import { ShownLogsContext } from './shownLogs';

const CONFIRM_MS = 2000;

export function CopyReportButton(
  props: Pick<Report, 'title' | 'causes' | 'findings' | 'releases'>,
): JSX.Element {
  const clusters = useContext(ClustersContext);
  const staleSince = useStaleSince();
  const warnings = useContext(WarningsContext);
  const shownLogs = useContext(ShownLogsContext);
  const [{ error }, copy] = useCopyToClipboard();
  const [clicked, setClicked] = useState(false);
  useInterval(() => setClicked(false), clicked ? CONFIRM_MS : null);

  function copyReport(): void {
    const url = window.location.href;
    copy(markdownReport({ ...props, url, clusters, warnings, staleSince, shownLogs }));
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

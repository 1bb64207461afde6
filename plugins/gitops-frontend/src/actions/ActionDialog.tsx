import type { ActionPlan, ActionResult } from '@gitops-health/plugin-gitops-common';
import Button from '@material-ui/core/Button';
import Dialog from '@material-ui/core/Dialog';
import DialogActions from '@material-ui/core/DialogActions';
import DialogContent from '@material-ui/core/DialogContent';
import DialogTitle from '@material-ui/core/DialogTitle';
import Typography from '@material-ui/core/Typography';
import { useEffect, useId, useState } from 'react';
import useAsyncFn from 'react-use/esm/useAsyncFn';
import useAsyncRetry from 'react-use/esm/useAsyncRetry';
import { useSWRConfig } from 'swr';
import { Answer, Busy, Failure, Loading } from '../common/Answer';
import { Muted, Part, Stack } from '../common/layout';
import { ObjectName } from '../common/names';
import { Notice } from '../common/Notice';
import { StatusLabel } from '../common/StatusLabel';
import { clusterOf, nameOf } from '../common/words';
import { isLiveKey } from '../data/LiveData';
import { messageOf, statusCodeOf, useBackend } from '../data/useBackend';
import { useLive } from '../data/useLive';
import { labelOf, type ActionRequest } from './actionWords';

function Refusal({ reason }: { reason: string }): JSX.Element {
  return (
    <Notice severity="warning" title="Refused. Nothing was changed.">
      {reason}
    </Notice>
  );
}

function Plan({ plan }: { plan: ActionPlan }): JSX.Element {
  if (plan.refusal) return <Refusal reason={plan.refusal} />;
  return (
    <Part label="What will happen">
      <ol style={{ margin: 0, paddingLeft: 20 }}>
        {plan.steps.map(step => (
          <li key={step}>{step}</li>
        ))}
      </ol>
    </Part>
  );
}

function Outcome({ result, release }: { result: ActionResult; release: string }): JSX.Element {
  const live = useLive('/v1/release', { query: { ref: release } });
  return (
    <>
      <Notice
        severity="success"
        title={result.outcome === 'started' ? 'Accepted.' : 'Already in progress.'}
      >
        {result.message}
      </Notice>
      <Part label="Current status">
        <Answer live={live} what="the release">
          {({ release: { status, diagnosis } }) => (
            <Stack gap={1}>
              <div>
                <StatusLabel status={status} />
              </div>
              {diagnosis?.summary}
            </Stack>
          )}
        </Answer>
      </Part>
    </>
  );
}

function RunFailure({ error }: { error: Error }): JSX.Element {
  if (statusCodeOf(error) === 403) return <Refusal reason={messageOf(error)} />;
  return (
    <Notice severity="error">
      The action was not confirmed and may or may not have started, so check the release before you
      try again.
      <details>
        <summary>Details</summary>
        {messageOf(error)}
      </details>
    </Notice>
  );
}

interface DialogProps {
  action: ActionRequest;
  onClose(): void;
}

function Attempt(props: DialogProps & { onReplan(): void }): JSX.Element {
  const { name, release } = props.action;
  const backend = useBackend();
  const { mutate } = useSWRConfig();
  // Read once, not kept live: what is confirmed must be the plan that was read.
  const plan = useAsyncRetry(
    () => backend.get('/v1/actions/{action}', { path: { action: name }, query: { ref: release } }),
    [backend, name, release],
  );
  const [run, start] = useAsyncFn((confirmed: ActionPlan) => backend.run(confirmed), [backend]);
  useEffect(() => {
    if (run.value) mutate(isLiveKey);
  }, [run.value, mutate]);
  const offered = plan.value?.refusal || run.value || run.error ? undefined : plan.value;

  function body(): JSX.Element {
    if (run.loading) return <Busy doing="Waiting for the cluster" />;
    if (run.error) return <RunFailure error={run.error} />;
    if (run.value?.outcome === 'refused') return <Refusal reason={run.value.message} />;
    if (run.value) return <Outcome result={run.value} release={release} />;
    if (plan.value) return <Plan plan={plan.value} />;
    if (!plan.error) return <Loading what="the plan" />;
    if (statusCodeOf(plan.error) === 403) return <Refusal reason={messageOf(plan.error)} />;
    return <Failure what="the plan" error={plan.error} retry={plan.retry} />;
  }

  return (
    <>
      <DialogContent>
        <Typography component="div" variant="body2">
          <Stack>
            <span>
              <ObjectName object={release} /> <Muted>in cluster {clusterOf(release)}</Muted>
            </span>
            {body()}
          </Stack>
        </Typography>
      </DialogContent>
      <DialogActions>
        <Button onClick={props.onClose}>{offered && !run.loading ? 'Cancel' : 'Close'}</Button>
        {run.value?.outcome === 'refused' && (
          <Button color="primary" variant="contained" onClick={props.onReplan}>
            Show the new plan
          </Button>
        )}
        {offered && (
          <Button
            color="primary"
            variant="contained"
            disabled={run.loading}
            onClick={() => start(offered)}
          >
            {labelOf(props.action)}
          </Button>
        )}
      </DialogActions>
    </>
  );
}

/** Says what an action will do, asks, and then shows how it went. */
export function ActionDialog(props: DialogProps): JSX.Element {
  const titleId = useId();
  const [attempt, setAttempt] = useState(0);
  return (
    <Dialog open fullWidth maxWidth="sm" onClose={props.onClose} aria-labelledby={titleId}>
      <DialogTitle id={titleId}>
        {labelOf(props.action)} {nameOf(props.action.release)}
      </DialogTitle>
      <Attempt key={attempt} {...props} onReplan={() => setAttempt(attempt + 1)} />
    </Dialog>
  );
}

import type { Cause } from '@gitops-health/plugin-gitops-common';
import { ActionButton } from '../actions/ActionHost';
import { CommandBlock } from '../common/CommandBlock';
import { Part } from '../common/layout';

/** The next step: in words, as a command, and as a button. */
export function Advice(props: {
  text?: string;
  of: Pick<Cause, 'command' | 'commandCluster' | 'action'>;
}): JSX.Element | null {
  const { text } = props;
  const { command, commandCluster, action } = props.of;
  if (!text && !command && !action) return null;
  return (
    <Part label="What to do">
      {text && <div style={{ whiteSpace: 'pre-wrap', maxWidth: '110ch' }}>{text}</div>}
      {command && <CommandBlock text={command} cluster={commandCluster} />}
      {action && <ActionButton action={action} advised />}
    </Part>
  );
}

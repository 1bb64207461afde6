import type { PortalCause } from '@gitops-health/plugin-gitops-common';
import { ActionButton, WithheldButtons } from '../actions/ActionHost';
import { CommandBlock, CopyableText } from '../common/CommandBlock';
import { Part } from '../common/layout';

/** The next step: in words, as a command, and as a button. */
export function Advice(props: {
  label?: string;
  text?: string;
  of: Pick<PortalCause, 'command' | 'commandCluster' | 'action' | 'withheld'> & {
    release?: string;
  };
}): JSX.Element | null {
  const { text, label = 'What to do' } = props;
  const { command, commandCluster, action, withheld, release } = props.of;
  if (!text && !command && !action) return null;
  return (
    <Part label={label}>
      {text && <CopyableText text={text} noun="fix" />}
      {command && <CommandBlock text={command} cluster={commandCluster} />}
      {action && <ActionButton action={action} advised />}
      {withheld && release && <WithheldButtons release={release} withheld={withheld} />}
    </Part>
  );
}

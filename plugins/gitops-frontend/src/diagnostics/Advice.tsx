import { ActionButton } from '../actions/ActionHost';
import type { ActionRequest } from '../actions/actionWords';
import { CommandBlock } from '../common/CommandBlock';
import { Part } from '../common/layout';

/** The next step: in words, as a command, and as a button. */
export function Advice(props: {
  text?: string;
  command?: string;
  action?: ActionRequest;
}): JSX.Element | null {
  const { text, command, action } = props;
  if (!text && !command && !action) return null;
  return (
    <Part label="What to do">
      {text && <div style={{ whiteSpace: 'pre-wrap', maxWidth: '110ch' }}>{text}</div>}
      {command && <CommandBlock text={command} />}
      {action && <ActionButton action={action} advised />}
    </Part>
  );
}

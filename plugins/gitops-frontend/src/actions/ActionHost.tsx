import type { WithheldActions } from '@gitops-health/plugin-gitops-common';
import Button from '@material-ui/core/Button';
import {
  createContext,
  useCallback,
  useContext,
  useId,
  useState,
  type PropsWithChildren,
} from 'react';
import { flushSync } from 'react-dom';
import { CommandBlock } from '../common/CommandBlock';
import { Muted, Row, Stack } from '../common/layout';
import { nameOf } from '../common/words';
import { ActionDialog } from './ActionDialog';
import { labelOf, type ActionRequest } from './actionWords';

const AskContext = createContext<(action: ActionRequest, click: Event) => void>(() => {});

/** Focuses the first control in the innermost of these elements that still has one. */
function focusNear(path: EventTarget[]): void {
  path
    .filter(target => target instanceof Element && target.isConnected)
    .map(target => (target as Element).querySelector<HTMLElement>('a, button:enabled'))
    .find(Boolean)
    ?.focus();
}

/** Holds the dialog, which must outlive its button: the button disappears when its action succeeds. */
export function ActionHost({ children }: PropsWithChildren): JSX.Element {
  const [asked, setAsked] = useState<{ action: ActionRequest; path: EventTarget[] }>();
  const ask = useCallback(
    (action: ActionRequest, click: Event) => setAsked({ action, path: click.composedPath() }),
    [],
  );

  function close(path: EventTarget[]): void {
    flushSync(() => setAsked(undefined));
    // The dialog gives the focus back to its button, if that still exists.
    if (document.activeElement === document.body) focusNear(path);
  }

  return (
    <AskContext.Provider value={ask}>
      {children}
      {asked && <ActionDialog action={asked.action} onClose={() => close(asked.path)} />}
    </AskContext.Provider>
  );
}

/** Opens an action's dialog. `advised` makes it stand out, and names the release. */
export function ActionButton(props: { action: ActionRequest; advised?: boolean }): JSX.Element {
  const { action, advised } = props;
  const ask = useContext(AskContext);
  return (
    <Button
      size="small"
      color="primary"
      variant={advised ? 'contained' : 'outlined'}
      style={{ textTransform: 'none', justifySelf: 'start' }}
      aria-haspopup="dialog"
      onClick={event => ask(action, event.nativeEvent)}
    >
      {labelOf(action)}
      {advised && ` ${nameOf(action.release)}`}…
    </Button>
  );
}

/** The buttons that the reader cannot use, why, and the annotation that would change that. */
export function WithheldButtons(props: {
  release: string;
  withheld: WithheldActions;
}): JSX.Element {
  const { actions, reason, annotation } = props.withheld;
  const reasonId = useId();
  return (
    <Stack gap={0.5}>
      <Row>
        {actions.map(name => (
          <Button
            key={name}
            disabled
            size="small"
            variant="outlined"
            style={{ textTransform: 'none' }}
            aria-describedby={reasonId}
          >
            {labelOf({ name, release: props.release })}…
          </Button>
        ))}
        <span id={reasonId}>
          <Muted>{reason}</Muted>
        </span>
      </Row>
      {annotation && <CommandBlock text={annotation} noun="annotation" />}
    </Stack>
  );
}

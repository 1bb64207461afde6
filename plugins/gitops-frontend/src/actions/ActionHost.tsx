import Button from '@material-ui/core/Button';
import { createContext, useContext, useState, type PropsWithChildren } from 'react';
import { nameOf } from '../common/words';
import { ActionDialog } from './ActionDialog';
import { ACTION_LABELS, type ActionRequest } from './actionWords';

const AskContext = createContext<(action: ActionRequest) => void>(() => {});

/** Holds the dialog, which must outlive its button: the button disappears when its action succeeds. */
export function ActionHost({ children }: PropsWithChildren): JSX.Element {
  const [asked, ask] = useState<ActionRequest>();
  return (
    <AskContext.Provider value={ask}>
      {children}
      {asked && <ActionDialog action={asked} onClose={() => ask(undefined)} />}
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
      onClick={() => ask(action)}
    >
      {ACTION_LABELS[action.name]}
      {advised && ` ${nameOf(action.release)}`}…
    </Button>
  );
}

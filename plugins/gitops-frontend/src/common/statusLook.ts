import type { Status } from '@gitops-health/plugin-gitops-common';
import { useTheme, type Theme } from '@material-ui/core/styles';
import type SvgIcon from '@material-ui/core/SvgIcon';
import AutorenewIcon from '@material-ui/icons/Autorenew';
import BlockIcon from '@material-ui/icons/Block';
import CheckCircleIcon from '@material-ui/icons/CheckCircle';
import ErrorIcon from '@material-ui/icons/Error';
import HelpIcon from '@material-ui/icons/Help';
import HistoryIcon from '@material-ui/icons/History';
import PauseCircleIcon from '@material-ui/icons/PauseCircleFilled';

interface StatusLook {
  Icon: typeof SvgIcon;
  tone: keyof Theme['palette']['status'];
}

// Backstage's own Status components have too few shapes for seven statuses, and hide their text
// from screen readers. The colours are still the theme's.
export const STATUS_LOOKS: Record<Status, StatusLook> = {
  failing: { Icon: ErrorIcon, tone: 'error' },
  blocked: { Icon: BlockIcon, tone: 'warning' },
  unknown: { Icon: HelpIcon, tone: 'aborted' },
  outdated: { Icon: HistoryIcon, tone: 'warning' },
  progressing: { Icon: AutorenewIcon, tone: 'running' },
  suspended: { Icon: PauseCircleIcon, tone: 'aborted' },
  healthy: { Icon: CheckCircleIcon, tone: 'ok' },
};

export function useStatusColor(status: Status): string {
  return useTheme().palette.status[STATUS_LOOKS[status].tone];
}

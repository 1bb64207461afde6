import { defineReasons } from '../../extension';

export const HELM_REASONS = defineReasons({
  HelmRunning: {
    status: 'progressing',
    category: 'progress',
    meaning: 'Helm is installing, upgrading, rolling back or uninstalling the release.',
  },
  HookTimedOut: {
    status: 'failing',
    meaning: 'A Helm hook did not finish before the timeout.',
    advice: 'Look at the chart’s hook Jobs. If one is only slow, raise the timeout and try again.',
  },
  NotReadyInTime: {
    status: 'failing',
    meaning: 'The workloads did not become ready before Helm’s timeout.',
  },
  Interrupted: {
    status: 'failing',
    meaning: 'Helm was stopped during an install or upgrade, and marked it as failed.',
    advice: 'Deploy again, or roll back.',
  },
  ReleaseFailed: {
    status: 'failing',
    meaning: 'Helm reports another error.',
    advice:
      'Fix the chart or its values, and deploy again. "helm upgrade --dry-run=server" shows most such errors.',
  },
  UninstallStuck: {
    status: 'failing',
    meaning: 'An uninstall began long ago and has not finished.',
  },
  StuckPending: {
    status: 'failing',
    meaning: 'Helm was killed and left a pending revision, which blocks the next upgrade.',
  },
});

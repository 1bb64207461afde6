import { defineReasons } from '../../extension';

export const HELM_REASONS = defineReasons({
  HelmRunning: { status: 'progressing', category: 'progress', meaning: '' },
  HookTimedOut: { status: 'failing', meaning: '' },
  NotReadyInTime: { status: 'failing', meaning: '' },
  Interrupted: { status: 'failing', meaning: '' },
  ReleaseFailed: { status: 'failing', meaning: '' },
  UninstallStuck: { status: 'failing', meaning: '' },
  StuckPending: { status: 'failing', meaning: '' },
});

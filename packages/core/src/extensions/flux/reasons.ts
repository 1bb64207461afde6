import { defineReasons } from '../../extension';

export const FLUX_REASONS = defineReasons({
  WaitingForDependency: { status: 'progressing', category: 'progress', meaning: '' },
  ReadyExprFalse: { status: 'blocked', meaning: '' },
  DependencyWrongKind: { status: 'blocked', meaning: '' },
  DependencyMissing: { status: 'blocked', meaning: '' },
  Applying: { status: 'progressing', category: 'progress', meaning: '' },
  ChangedOutsideFlux: { status: 'outdated', meaning: '' },
  StaleError: { status: 'healthy', meaning: '' },
  TestFailed: { status: 'failing', meaning: '' },
  HealthCheckFailed: { status: 'failing', meaning: '' },
  HealthCheckRetrying: {
    code: 'HealthCheckFailed',
    status: 'progressing',
    category: 'progress',
    meaning: '',
  },
  BuildFailed: { status: 'failing', meaning: '' },
  UninstallFailed: { status: 'failing', meaning: '' },
  PruneFailed: { status: 'failing', meaning: '' },
  ReconciliationFailed: { status: 'failing', meaning: '' },
  HealthChecking: { status: 'progressing', category: 'progress', meaning: '' },
  DownloadFailed: { status: 'outdated', meaning: '' },
  SourceMissing: { status: 'blocked', meaning: '' },
  Fetching: { status: 'progressing', category: 'progress', meaning: '' },
  StaleArtifact: { status: 'outdated', meaning: '' },
  ValuesPending: { status: 'progressing', category: 'progress', meaning: '' },
});

import type { Rule } from '../Rule';
import { dependencyCycle } from './dependencyCycle';
import { dependencyMissing } from './dependencyMissing';
import { dependencyWrongKind } from './dependencyWrongKind';
import { deployedNotReady } from './deployedNotReady';
import { hooksNeverRun } from './hooksNeverRun';
import { missingCrd } from './missingCrd';
import { missingWait } from './missingWait';
import { needlessWait } from './needlessWait';
import { sharedObject } from './sharedObject';
import { staleArtifact } from './staleArtifact';
import { stuckFinalizer } from './stuckFinalizer';
import { stuckPending } from './stuckPending';
import { stuckReconcile } from './stuckReconcile';
import { stuckSync } from './stuckSync';
import { teardownHazard } from './teardownHazard';
import { waitHoldsFix } from './waitHoldsFix';
import { wavesNotGated } from './wavesNotGated';

export const RULES: readonly Rule[] = [
  needlessWait,
  missingWait,
  waitHoldsFix,
  dependencyWrongKind,
  dependencyMissing,
  dependencyCycle,
  staleArtifact,
  stuckReconcile,
  stuckFinalizer,
  teardownHazard,
  hooksNeverRun,
  missingCrd,
  wavesNotGated,
  stuckSync,
  stuckPending,
  deployedNotReady,
  sharedObject,
];

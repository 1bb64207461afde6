import { configRemoved } from './configRemoved';
import { dependencyCycle } from './dependencyCycle';
import { deployedNotReady } from './deployedNotReady';
import { missingCrd } from './missingCrd';
import type { Rule } from './Rule';
import { serviceMismatch } from './serviceMismatch';
import { sharedObject } from './sharedObject';
import { stuckFinalizer } from './stuckFinalizer';
import { teardownHazard } from './teardownHazard';

/** The rules that hold for every tool. */
export const GENERAL_RULES: readonly Rule[] = [
  dependencyCycle,
  stuckFinalizer,
  teardownHazard,
  missingCrd,
  deployedNotReady,
  sharedObject,
  configRemoved,
  serviceMismatch,
];

import { configRemoved } from './configRemoved';
import { buildFailed } from './buildFailed';
import { dependencyCycle } from './dependencyCycle';
import { crdAfterUse, undeclaredDependency } from './dependencyOrder';
import { deployedNotReady } from './deployedNotReady';
import { missingCrd } from './missingCrd';
import { riskyPrune } from './riskyPrune';
import type { Rule } from './Rule';
import { serviceMismatch } from './serviceMismatch';
import { sharedObject } from './sharedObject';
import { stuckFinalizer } from './stuckFinalizer';
import { teardownHazard } from './teardownHazard';
import { unknownRule } from './unknownRule';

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
  undeclaredDependency,
  crdAfterUse,
  buildFailed,
  riskyPrune,
  unknownRule,
];

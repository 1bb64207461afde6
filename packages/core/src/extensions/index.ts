import type { Extension } from '../extension/Extension';
import argocd from './argocd';
import flux from './flux';
import fluxOperator from './flux-operator';
import helm from './helm';
import operators from './operators';
import secrets from './secrets';

export const BUILT_IN_EXTENSIONS: readonly Extension[] = [
  flux,
  argocd,
  helm,
  fluxOperator,
  secrets,
  operators,
];

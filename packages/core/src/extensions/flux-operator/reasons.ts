import { defineReasons } from '../../extension';

export const FLUX_OPERATOR_REASONS = defineReasons({
  DependencyNotReady: {
    status: 'blocked',
    meaning: 'An object in a ResourceSet’s `dependsOn` is missing or not ready.',
    advice:
      'Fix that object, or correct the entry in spec.dependsOn. Its namespace has no default.',
  },
});

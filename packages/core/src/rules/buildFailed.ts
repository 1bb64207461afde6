import { named } from '../util/words';
import type { Rule } from './Rule';

export const buildFailed: Rule = {
  name: 'build-failed',
  needs: 'declared',
  onRelease({ release }, { checkout }) {
    const [declaration] = checkout?.declarationsOf(release.ref) ?? [];
    return checkout?.renderingOf(release.ref)?.failures.map(({ message, fix, place }) => ({
      severity: 'error',
      message: `${named(release.id)} does not build: ${message}.`,
      fix,
      place: place ?? (declaration && checkout.placeOf(declaration, 'spec:', 'path:')),
    }));
  },
};

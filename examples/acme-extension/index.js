import { defineReasons, healthCheck, named, problemOf } from '@gitops-health/core/extension';

const reasons = defineReasons({
  DatabaseFull: {
    status: 'failing',
    meaning: 'The disk of an Acme Database is full, so it refuses writes.',
    advice: 'Raise spec.diskSize.',
  },
});

const database = healthCheck({
  group: 'acme.example.com',
  kind: 'Database',
  plural: 'databases',
  read: object => ({ freeBytes: object.number('status', 'freeBytes') }),
  check: record =>
    record.data.freeBytes === 0
      ? problemOf(reasons.DatabaseFull, { summary: `The disk of ${named(record)} is full.` })
      : undefined,
});

const teamLabel = {
  name: 'acme-team-label',
  needs: 'declared',
  onObject: record =>
    record.kind === 'Deployment' && !record.labels['acme.example.com/team']
      ? {
          severity: 'warning',
          message: `${named(record)} does not say which team owns it.`,
          fix: 'Add the label acme.example.com/team.',
        }
      : undefined,
};

export default { name: 'acme', kinds: [database], rules: [teamLabel], reasons };

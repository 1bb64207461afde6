import { defineReasons, healthCheck, named, problemOf } from '@gitops-health/core/extension';

const reasons = defineReasons({
  DatabaseFull: {
    status: 'failing',
    meaning: 'The disk of an Acme Database is full, so it refuses writes.',
    advice: 'Raise spec.diskSize.',
    // It counts at once. With grace: 'startup' it would count after that period, 2 minutes by default.
  },
});

const database = healthCheck({
  // As in the CRD. The group has no version.
  group: 'acme.example.com',
  kind: 'Database',
  plural: 'databases',
  // `object` has methods, not properties: string, number, isTrue, time, has, list, and message,
  // which masks credentials. Each takes a path, one key per argument: not 'status.freeBytes'.
  // For a list: object.list('status', 'disks').map(disk => disk.string('name')).
  read: object => ({ freeBytes: object.number('status', 'freeBytes') }),
  // `record.data` is what `read` returned. There is no `record.spec` or `record.status`.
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

// Conditions that the usual conventions miss, or for which they give no useful advice.
import type { Extension } from '../../extension';

const CLOUDNATIVE_PG = { group: 'postgresql.cnpg.io', kind: 'Cluster', status: 'False' } as const;

const operators: Extension = {
  name: 'operators',
  conditions: [
    // https://github.com/cloudnative-pg/cloudnative-pg/blob/a95a534dbe0854495b863bbc1b7651f74d310916/internal/controller/cluster_status.go#L820
    {
      ...CLOUDNATIVE_PG,
      type: 'ConsistentSystemID',
      reason: 'Mismatch',
      impact: 'degraded',
      advice:
        'The instances do not hold the same database. Find the one whose system ID differs from the primary’s, and recreate it from the primary.',
    },
    // https://github.com/cloudnative-pg/cloudnative-pg/blob/a95a534dbe0854495b863bbc1b7651f74d310916/pkg/management/postgres/webserver/local.go#L267
    {
      ...CLOUDNATIVE_PG,
      type: 'ContinuousArchiving',
      reason: 'ContinuousArchivingFailing',
      impact: 'none',
      advice:
        'Check the path and credentials of the backup object store. Until archiving works, WAL files fill the primary’s volume, and recent changes cannot be restored.',
    },
    // https://github.com/cloudnative-pg/cloudnative-pg/blob/a95a534dbe0854495b863bbc1b7651f74d310916/api/v1/cluster_conditions.go#L48
    {
      ...CLOUDNATIVE_PG,
      type: 'LastBackupSucceeded',
      reason: 'LastBackupFailed',
      impact: 'none',
      advice:
        'Read the status of the newest Backup, and check the path and credentials of the backup object store. Then run a new backup.',
    },
    // https://github.com/mariadb-operator/mariadb-operator/blob/8970edf8368c74178e521f3dc2e9df4131888c77/pkg/condition/binlogs_archived.go#L21
    {
      group: 'k8s.mariadb.com',
      kind: 'MariaDB',
      type: 'BinlogsArchived',
      status: 'False',
      reason: 'ArchiveBinlogsError',
      impact: 'none',
      advice:
        'Check the storage and credentials in the PointInTimeRecovery. Until archiving works, recent changes cannot be restored.',
    },
    // https://github.com/fluxcd/flagger/blob/15bd6ad555e6c935da55f0ab95977be74c149bd6/pkg/canary/status.go#L231
    {
      group: 'flagger.app',
      kind: 'Canary',
      type: 'Promoted',
      status: 'False',
      impact: 'deploy-only',
      advice:
        'Flagger has rolled back, and tries again only when the workload changes. Its log names the metric or webhook that failed. Fix that, and deploy a new revision.',
    },
    // https://github.com/knative/serving/blob/98e5ef90aa7033797aa0a61ef97f3ff7e49a3944/pkg/apis/serving/v1/configuration_lifecycle.go#L99
    {
      group: 'serving.knative.dev',
      kind: 'Service',
      type: 'ConfigurationsReady',
      status: 'False',
      reason: 'RevisionFailed',
      impact: 'deploy-only',
      advice:
        'Knative keeps the traffic on the last Revision that was ready. Fix the template, which creates a new Revision.',
    },
  ],
};

export default operators;

import { judgeApplied, verdictOf } from '../../__testUtils__/judge';
import { ago, NOW } from '../../__testUtils__/time';
import { condition, object } from '../../__testUtils__/workloads';

const CERT_MANAGER = 'cert-manager.io/v1';
const EXTERNAL_SECRETS = 'external-secrets.io/v1';
const ready = (status, since = '1h') => ({
  conditions: [condition('Ready', status, 'Why', 'no access', since)],
});
const certificate = (status, spec = {}) =>
  object(CERT_MANAGER, 'Certificate', 'web', { spec, status });
const externalSecret = (status, spec = {}) =>
  object(EXTERNAL_SECRETS, 'ExternalSecret', 'web', { spec, status });

it.each([
  ['failing CertificateNotReady', certificate(ready('False'))],
  ['progressing CertificateNotReady', certificate(ready('False', '1m'))],
  ['failing CertificateExpired', certificate({ ...ready('True'), notAfter: ago('1s') })],

  ['failing ExternalSecretNotReady', externalSecret(ready('False'))],
  [
    'progressing Pending',
    object(CERT_MANAGER, 'Certificate', 'web', { metadata: { creationTimestamp: ago('1s') } }),
  ],
])('%s', async (verdict, writer) => {
  expect(verdictOf(await judgeApplied([writer]))).toBe(`${verdict} ${writer.kind}/web`);
});

it.each([
  ['Issuer', 'IssuerMissing', 'IssuerNotReady'],
  ['ClusterIssuer', 'ClusterIssuerMissing', 'ClusterIssuerNotReady'],
  ['SecretStore', 'SecretStoreMissing', 'SecretStoreNotReady'],
  ['ClusterSecretStore', 'ClusterSecretStoreMissing', 'ClusterSecretStoreNotReady'],
])('a fault is traced to its %s', async (kind, missing, notReady) => {
  const ref = { kind, name: 'vault' };
  const writer = kind.endsWith('Issuer')
    ? certificate(ready('False'), { issuerRef: ref })
    : externalSecret(ready('False'), { secretStoreRef: ref });
  const provider = object(writer.apiVersion, kind, 'vault', { status: ready('False') });
  expect(verdictOf(await judgeApplied([writer]))).toBe(`failing ${missing} ${kind}/vault`);
  expect(verdictOf(await judgeApplied([writer], [provider]))).toBe(
    `failing ${notReady} ${kind}/vault`,
  );
});

it('RenewalFailing is a note on a healthy release', async () => {
  const conditions = [condition('Ready', 'True'), condition('Issuing', 'False')];
  const writer = certificate({ conditions, notAfter: new Date(NOW + 1000).toISOString() });
  expect(await judgeApplied([writer])).toMatchObject({
    status: 'healthy',
    notes: [expect.stringContaining('cannot be renewed')],
  });
});

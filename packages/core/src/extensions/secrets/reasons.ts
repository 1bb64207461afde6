import { defineReasons, type Reason } from '../../extension';

const CERTIFICATE_ADVICE =
  'Look at the CertificateRequest, Order and Challenge of the Certificate: one of them names the step that fails.';

const missing = (kind: string): Omit<Reason, 'code'> => ({
  status: 'failing',
  category: 'missing-object',
  grace: 'startup',
  meaning: `The ${kind} that a Secret comes from does not exist.`,
});

const notReady = (kind: string): Omit<Reason, 'code'> => ({
  status: 'failing',
  grace: 'startup',
  meaning: `The ${kind} that a Secret comes from is not ready.`,
});

export const SECRETS_REASONS = defineReasons({
  Pending: {
    status: 'progressing',
    category: 'progress',
    meaning: 'A new Certificate or ExternalSecret has no status yet.',
  },
  CertificateNotReady: {
    status: 'failing',
    // An ACME order can take minutes and still succeed.
    grace: 'scheduling',
    meaning: 'cert-manager cannot issue a Certificate.',
    advice: CERTIFICATE_ADVICE,
  },
  CertificateExpired: {
    status: 'failing',
    meaning: 'A Certificate has expired.',
    advice: CERTIFICATE_ADVICE,
  },
  RenewalFailing: {
    status: 'healthy',
    meaning: 'A Certificate is still valid, but cannot be renewed.',
  },
  ExternalSecretNotReady: {
    status: 'failing',
    grace: 'startup',
    meaning: 'An ExternalSecret cannot get its data from the provider.',
    advice:
      'Check that the keys of the ExternalSecret exist in the provider, and that the store may read them.',
  },
  IssuerMissing: missing('Issuer'),
  ClusterIssuerMissing: missing('ClusterIssuer'),
  SecretStoreMissing: missing('SecretStore'),
  ClusterSecretStoreMissing: missing('ClusterSecretStore'),
  IssuerNotReady: notReady('Issuer'),
  ClusterIssuerNotReady: notReady('ClusterIssuer'),
  SecretStoreNotReady: notReady('SecretStore'),
  ClusterSecretStoreNotReady: notReady('ClusterSecretStore'),
});

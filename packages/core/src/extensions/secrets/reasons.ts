import { defineReasons } from '../../extension';

export const SECRETS_REASONS = defineReasons({
  CertificateExpired: { status: 'failing', meaning: '' },
  Pending: { status: 'progressing', category: 'progress', meaning: '' },
  RenewalFailing: { status: 'healthy', meaning: '' },
  CertificateNotReady: { status: 'failing', meaning: '' },
  ExternalSecretNotReady: { status: 'failing', meaning: '' },
  IssuerMissing: { status: 'failing', category: 'missing-object', meaning: '' },
  IssuerNotReady: { status: 'failing', meaning: '' },
});

import {
  secretWriterKey,
  trimCustom,
  type CustomData,
  type Fields,
  type KindSpec,
} from '../../extension';

export interface SecretWriterData extends CustomData {
  secret: string;
  /** The issuer or store that it uses. */
  provider?: { group: string; kind: string; name: string };
  expiresAt?: number;
}

const CERT_MANAGER = 'cert-manager.io';
const EXTERNAL_SECRETS = 'external-secrets.io';

function providerKind(group: string, kind: string): KindSpec<CustomData> {
  return {
    group,
    kind,
    plural: `${kind.toLowerCase()}s`,
    namespaced: !kind.startsWith('Cluster'),
    role: 'base',
    managers: true,
    byConvention: true,
    cost: `A missing Secret is not traced to its ${kind}.`,
    trim: trimCustom,
  };
}

function writerKind(
  group: string,
  kind: string,
  trim: (object: Fields) => Omit<SecretWriterData, keyof CustomData>,
): KindSpec<SecretWriterData> {
  return {
    ...providerKind(group, kind),
    trim: object => ({ ...trimCustom(object), ...trim(object) }),
    indexKeys: ({ cluster, namespace, data }) => [secretWriterKey(cluster, namespace, data.secret)],
  };
}

function provider(reference: Fields, group: string, kind: string): SecretWriterData['provider'] {
  const name = reference.word('name');
  if (!name) return undefined;
  return { group: reference.word('group') ?? group, kind: reference.word('kind') ?? kind, name };
}

export const CERTIFICATE = writerKind(CERT_MANAGER, 'Certificate', object => ({
  secret: object.string('spec', 'secretName') ?? '',
  provider: provider(object.at('spec', 'issuerRef'), CERT_MANAGER, 'Issuer'),
  expiresAt: object.time('status', 'notAfter'),
}));

export const EXTERNAL_SECRET = writerKind(EXTERNAL_SECRETS, 'ExternalSecret', object => ({
  secret: object.string('spec', 'target', 'name') ?? object.string('metadata', 'name') ?? '',
  provider: provider(object.at('spec', 'secretStoreRef'), EXTERNAL_SECRETS, 'SecretStore'),
}));

export const PROVIDER_KINDS: readonly KindSpec[] = [
  providerKind(CERT_MANAGER, 'Issuer'),
  providerKind(CERT_MANAGER, 'ClusterIssuer'),
  providerKind(EXTERNAL_SECRETS, 'SecretStore'),
  providerKind(EXTERNAL_SECRETS, 'ClusterSecretStore'),
];

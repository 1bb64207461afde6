// cert-manager and External Secrets: a Secret that is missing is traced to these.
import { withCheck, type Extension } from '../../extension';
import { judgeSecretWriter } from './health';
import { CERTIFICATE, EXTERNAL_SECRET, PROVIDER_KINDS } from './kinds';
import { SECRETS_REASONS } from './reasons';

const secrets: Extension = {
  name: 'secrets',
  kinds: [
    withCheck(CERTIFICATE, judgeSecretWriter),
    withCheck(EXTERNAL_SECRET, judgeSecretWriter),
    ...PROVIDER_KINDS,
  ],
  reasons: SECRETS_REASONS,
};

export default secrets;

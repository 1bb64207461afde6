// Secrets that are known by their own shape. Each pattern matches the secret alone, but for what its
// first group keeps, and can start only once in a run of characters, so that it takes linear time.

const KEY_LABEL = '[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----';

/** How issuers mark their tokens. Gitleaks' rules are a good place to look for more. */
const TOKEN_PREFIXES = [
  'gh[pousr]_|github_pat_', // GitHub
  'gl(?:pat|dt|rt|ptt|cbt|oas|agent)-', // GitLab
  'ATATT3|ATBB', // Atlassian
  'xox[abeprs]-|xapp-', // Slack
  '[sr]k_(?:live|test|prod)_|whsec_', // Stripe
  'npm_(?![a-z]+_)|pypi-AgE|rubygems_|dckr_[po]at_|AKCp|cmVmdGtu', // registries
  String.raw`hv[sbr]\.|ops_eyJ|dp\.(?:pt|st|sa)\.|AGE-SECRET-KEY-`, // Vault, 1Password, Doppler, age
  String.raw`AIza|ya29\.|GOCSPX-|LTAI|ABSK|do[opr]_v1_`, // Google, Alibaba, Bedrock, DigitalOcean
  'gl(?:c|sa)_|sntry[su]_|NRAK-', // Grafana, Sentry, New Relic
  String.raw`SG\.|shp(?:at|ca|pa|ss)_|PMAK-|tskey-|pul-(?=[a-f\d]{40})|dapi(?=[a-f\d]{32})`,
  String.raw`sk-(?:proj|ant|svcacct|admin)-|sk-(?=\w{24})|hf_(?=[A-Za-z]{30})`, // language models
  'LS0tLS1CRUdJTi', // PEM in base64, as in a kubeconfig or a Secret
].join('|');

const WEBHOOKS = [
  String.raw`hooks\.slack\.com/[a-z]+/`,
  String.raw`discord(?:app)?\.com/api/(?:v\d+/)?webhooks/`,
  String.raw`office(?:365)?\.com/webhook(?:b2)?/`,
  String.raw`api\.telegram\.org/bot`,
  String.raw`/bot/v2/hook/|/webhook/send\?key=|/webhooks/incoming/`, // Lark, WeCom, Webex
  String.raw`/hooks/(?=[a-zA-Z\d]{17})`, // Mattermost, Rocket.Chat
].join('|');

/** A line of a PEM, OpenSSH or PGP key, after whatever the logger put before it. No digest has both cases. */
const KEY_LINE = String.raw`(?=[^\sa-z]{0,76}[a-z])(?=[^\sA-Z]{0,76}[A-Z])(?=[^\s\d]{0,76}\d)[A-Za-z\d+/]{64,76}`;

export const SECRET_SHAPES: readonly RegExp[] = [
  new RegExp(`()-----BEGIN ${KEY_LABEL}[^]*?(?:-----END ${KEY_LABEL}|$)`, 'g'),
  // The end of a log may begin within a key, and may also stop within it.
  new RegExp(`^()[^]*-----END ${KEY_LABEL}`, 'g'),
  new RegExp(String.raw`(^|[ \t])${KEY_LINE}(?:\n[A-Za-z\d+/]{1,63}={0,2}$)?$`, 'gm'),
  // A password in a URL may hold a slash or an @, and so may the user's name.
  /(:\/\/)[^\s/:"']*:(?!\d+\/|\/\/)(?:(?!:\/\/)[^\s"'])+(?=@(?!sha\d+:)[\w[/])/g,
  /((?<!ssh|sftp):\/\/)[^\s/:@"']+(?=@(?!sha\d+:))/g,
  /(\w:)[^\s:]+(?=@(?:tcp|unix)\()/g,
  /(jdbc:oracle:\w+:\w+\/)[^\s@:]+(?=@)/g,
  /\b(bearer )(?!token\b|realm\b|error\b|auth)[\w.~+/=-]{6,}/gi,
  /(?<![\w-])()eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  new RegExp(String.raw`(^|\W|\\n)(?:${TOKEN_PREFIXES})[\w+/=-]{10,}(?:\.[\w-]{10,})*`, 'g'),
  /\b()(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}\b/g,
  /(?<![\w~.-])()[\w~.-]{3}\dQ~[\w~.-]{31,}/g, // Microsoft Entra
  new RegExp(String.raw`(${WEBHOOKS})[\w/@:%-]+`, 'g'),
];

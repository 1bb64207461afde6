// A remote chart is not fetched, so the CRDs that it brings are told from its name.
import type { Fields, GroupKind, Unchecked } from '../../extension';

/** The charts of each `group/Kind`. The first row that matches counts. */
const CHARTS: [kinds: RegExp, charts: string[]][] = [
  [/\.fluxcd\.io\/|^argoproj\.io\/App/, []],
  [/^fluxcd\.controlplane\.io\//, ['flux-operator']],
  [/^argoproj\.io\/(Rollout|Experiment|\w*Analysis)/, ['argo-rollouts']],
  [/^argoproj\.io\/\w*Workflow/, ['argo-workflows']],
  [/^argoproj\.io\/(Event|Sensor)/, ['argo-events']],
  [
    /^monitoring\.coreos\.com\//,
    ['kube-prometheus-stack', 'kube-prometheus', 'prometheus-operator'],
  ],
  [
    /^operator\.victoriametrics\.com\//,
    ['victoria-metrics-operator', 'victoria-metrics-k8s-stack'],
  ],
  [/^grafana\.integreatly\.org\//, ['grafana-operator']],
  [/^opentelemetry\.io\//, ['opentelemetry-operator', 'opentelemetry-kube-stack']],
  [/^trust\.cert-manager\.io\//, ['trust-manager']],
  [/\bexternal-secrets\.io\//, ['external-secrets']],
  [/^bitnami\.com\/SealedSecret/, ['sealed-secrets']],
  [/^onepassword\.com\//, ['connect']],
  [/^secrets\.hashicorp\.com\//, ['vault-secrets-operator']],
  [/^postgresql\.cnpg\.io\//, ['cloudnative-pg']],
  [/^barmancloud\.cnpg\.io\//, ['plugin-barman-cloud']],
  [/^acid\.zalan\.do\//, ['postgres-operator']],
  [/^postgres-operator\.crunchydata\.com\//, ['pgo']],
  [/^k8s\.mariadb\.com\//, ['mariadb-operator']],
  [/^dragonflydb\.io\//, ['dragonfly-operator']],
  [/^apps\.emqx\.io\//, ['emqx-operator']],
  [/^rabbitmq\.com\//, ['rabbitmq-cluster-operator']],
  [/^kafka\.strimzi\.io\//, ['strimzi-kafka-operator']],
  [/\.k8s\.elastic\.co\//, ['eck-operator']],
  [/^(ceph\.rook|objectbucket)\.io\//, ['rook-ceph']],
  [/^snapshot\.storage\.k8s\.io\//, ['snapshot-controller', 'external-snapshotter']],
  [
    /^gateway\.networking\.k8s\.io\//,
    ['gateway-api', 'gateway-helm', 'gateway-crds-helm', 'envoy-gateway', 'traefik'],
  ],
  [/^gateway\.envoyproxy\.io\//, ['gateway-helm', 'gateway-crds-helm', 'envoy-gateway']],
  [/\.istio\.io\//, ['base', 'istio-base']],
  [/^externaldns\.k8s\.io\//, ['external-dns']],
  [/^k8s\.cni\.cncf\.io\//, ['multus']],
  [/^nfd\.k8s-sigs\.io\//, ['node-feature-discovery']],
  [/^autoscaling\.k8s\.io\//, ['vpa', 'vertical-pod-autoscaler']],
  [/^upgrade\.cattle\.io\//, ['system-upgrade-controller']],
  [/^(pkg|apiextensions)\.crossplane\.io\//, ['crossplane']],
  [/\.gatekeeper\.sh\//, ['gatekeeper']],
  [/\bkyverno\.io\//, ['kyverno']],
  [/^(operator\.tigera\.io|crd\.projectcalico\.org)\//, ['tigera-operator']],
  [/^deviceplugin\.intel\.com\//, ['intel-device-plugins-operator']],
  [/^elbv2\.k8s\.aws\//, ['aws-load-balancer-controller']],
];

/** Charts that are named as the first label of their API group, as `keda` is for `keda.sh`. */
const NAMESAKES =
  /^(cert-manager|cilium|flagger|k8up|karpenter|keda|kopiur|kubevirt|kueue|longhorn|metallb|openebs|traefik|tuppr|velero|volsync)$/;

function chartsOf({ group, kind }: GroupKind): string[] {
  const [first] = group.split('.');
  const guessed = [`${first}-operator`, ...(NAMESAKES.test(first) ? [first] : [])];
  return CHARTS.find(([kinds]) => kinds.test(`${group}/${kind}`))?.[1] ?? guessed;
}

/** Whether one of these remote parts seems to bring the CRD of a kind. @public */
export function mayDefine(parts: readonly Unchecked[], kind: GroupKind): boolean {
  if (parts.length === 0) return false;
  const names = chartsOf(kind);
  return parts.some(({ chartNames, what, isRemote }) =>
    names.some(name =>
      chartNames === undefined
        ? isRemote && name.length > 4 && what.includes(name) && !what.endsWith('.json')
        : chartNames.some(chart => [name, `${name}-crd`, `${name}-crds`].includes(chart)),
    ),
  );
}

/** What stands for a chart that is not in the checkout. @public */
export function remoteChart(name: string, values: Fields, release: string): Unchecked {
  const switches = [
    ['installCRDs'],
    ['crds'],
    ['crds', 'enabled'],
    ['crds', 'create'],
    ['crds', 'install'],
  ]
    .map(path => values.raw(...path))
    .filter(value => typeof value === 'boolean');
  const bringsCrds = switches.length === 0 || switches.includes(true);
  // A fork is often named as the original with a suffix, and its release as the original.
  const names = name.startsWith(`${release}-`) ? [name, release] : [name];
  return { what: name, why: 'Remote chart.', chartNames: bringsCrds ? names : [] };
}
